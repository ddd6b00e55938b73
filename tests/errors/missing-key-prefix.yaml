layoutc: 1
