prefix: t_
