# Names and text that mean something else to a C or C++ compiler.
layoutc: 1
prefix: nm_

constants:
  EOF: {value: 7, doc: "ends a comment */ #error escaped"}

types:
  switch: {enum: [case, NULL, errno], doc: "opens a comment /* inside one, and a // line"}

records:
  struct:
    doc: "splices a line *\\\n/ with a backslash, *??/\n/ with a trigraph, and ends in one \\"
    fields:
      - {name: class, bits: 2, doc: "*/"}
      - {name: errno, bits: 2, doc: "/"}
      - {name: linux, bits: 2, doc: "*"}
      - {name: EOF, bits: 2, doc: "a carriage return *\\\r/ and a form \f feed"}
      - {name: int, type: switch, doc: "\u202E turns text around; é and 雪 do not"}
      - {name: unix, bits: 1, doc: "**//**/"}
      - {name: bool, bits: 1}
      - {name: true, bits: 1}
      - {name: NULL, bits: 1}
      - {name: and, bits: 1}
      - {name: restrict, bits: 1}
      - {name: typeof, bits: 1}
      - {name: asm, bits: 1}
      - {name: concept, bits: 1}
      - {name: char8_t, bits: 1}
      - {name: stdin, bits: 1}
      - {name: EINVAL, bits: 1}
      - {name: INT_MAX, bits: 1}
      - {name: UINT64_MAX, bits: 1}
      - {name: uint32_t, bits: 1}
      - {name: size_t, bits: 1}

  Own:
    doc: The names that generated code has for its own members and parameters.
    fields:
      - {name: raw, bits: 2}
      - {name: fields, bits: 2}
      - {name: r, bits: 2}
      - {name: value, bits: 2}
      - {name: index, bits: 2, count: 2}

properties:
  QUOTED: {index: 0, bits: 1, text: "a \"quote\", a \\ and %s%n"}
  LINES: {index: 1, bits: 1, text: "one\ntwo\r\t\x011 \\"}
  TRIGRAPH: {index: 2, bits: 1, text: "what??/ ??! */ éa"}
