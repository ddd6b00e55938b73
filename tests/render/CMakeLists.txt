layoutc_script_test(render.data data.sh)
