version: "2"
linters:
  default: standard
  enable: [errorlint, forbidigo, gocritic, misspell, nilerr, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    forbidigo:
      forbid:
        - pattern: ^math\.(Exp|Exp2|Expm1|Log|Log2|Log10|Log1p|Pow|Tanh)$
          msg: its last bit depends on the processor; use package portable
    misspell:
      ignore-rules: [mounth, credentails, validatoin] # slips that the tests and comments are about
    errcheck:
      exclude-functions:
        # Closing what was only read cannot lose anything.
        - (*os.File).Close
        - (*database/sql.Rows).Close
        - (io.ReadCloser).Close
        - (*ctxpan/index/git.Objects).Close
        - (*ctxpan/index/listing.Tree).Close
        - (*ctxpan/index.Snapshot).Close
  exclusions:
    rules:
      - linters: [forbidigo]
        path: (_test\.go$|^index/portable/|^\.ci/)
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
