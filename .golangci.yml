version: "2"
run:
  tests: true
linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - intrange
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    # Each folder of internal/ may import only those after it. See docs/architecture.md.
    depguard:
      rules:
        check:
          files: ["**/internal/check/**", "!$test"]
          deny:
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/cli
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/report
        report:
          files: ["**/internal/report/**", "!$test"]
          deny:
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/cli
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/check
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/explain
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/judge
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/program
        explain:
          files: ["**/internal/explain/**", "!$test"]
          deny:
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/cli
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/check
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/report
        judge:
          files: ["**/internal/judge/**", "!$test"]
          deny:
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/cli
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/check
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/report
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/explain
        suite:
          files: ["**/internal/suite/**", "!$test"]
          deny:
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/cli
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/check
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/report
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/explain
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/judge
        verdict:
          files: ["**/internal/verdict/**", "!$test"]
          deny:
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/cli
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/check
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/report
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/explain
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/judge
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/suite
        program:
          files: ["**/internal/program/**", "!$test"]
          deny:
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/cli
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/check
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/report
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/explain
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/judge
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/suite
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/verdict
        geometry:
          files: ["**/internal/geometry/**", "!$test"]
          deny:
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/cli
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/check
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/report
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/explain
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/judge
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/suite
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/verdict
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/program
        userio:
          files: ["**/internal/userio/**", "!$test"]
          deny:
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/cli
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/check
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/report
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/explain
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/judge
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/suite
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/verdict
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/program
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/geometry
        public:
          files: ["$all", "!$test", "!**/internal/cli/**", "!**/internal/dev/**", "!**/cmd/**", "!**/shapes/search/**"]
          deny:
            - pkg: github.com/dungeonfuzz/dungeonfuzz/internal/cli
            - pkg: github.com/spf13
              desc: importing dungeontest must not pull in the command line's libraries
            - pkg: github.com/vbauerster/mpb
    errcheck:
      # Writes go to buffers whose Flush is checked, or to standard error.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
