version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nilerr, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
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
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
