version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, lll, misspell, nilerr, unconvert, unparam, usetesting, wastedassign]
  settings:
    lll:
      line-length: 120
      tab-width: 4
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
