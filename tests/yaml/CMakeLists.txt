layoutc_script_test(yaml.tags tags.sh)
