version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard: # the import table of docs/architecture.md
      rules:
        record:
          files: ["${config-path}/world/*.go", "!$test"]
          list-mode: lax
          deny: [{ pkg: grokbox, desc: imports run one way }]
        plumbing:
          files: ["${config-path}/world/sqlite/**", "${config-path}/world/files/**", "${config-path}/world/share/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: grokbox, desc: imports run one way }]
        tomlfile:
          files: ["${config-path}/world/tomlfile/**", "!$test"]
          list-mode: lax
          allow: [grokbox/world$, grokbox/world/files]
          deny: [{ pkg: grokbox, desc: imports run one way }]
        pack:
          files: ["${config-path}/world/pack/**", "${config-path}/world/towns/**", "!$test"]
          list-mode: lax
          allow: [grokbox/world$, grokbox/world/pack, grokbox/world/tomlfile, grokbox/world/files]
          deny: [{ pkg: grokbox, desc: imports run one way }]
        importer:
          files: ["${config-path}/world/importer/**", "!$test"]
          list-mode: lax
          allow: [grokbox/world$, grokbox/world/pack, grokbox/world/towns, grokbox/world/tomlfile, grokbox/world/files]
          deny: [{ pkg: grokbox, desc: imports run one way }]
        recall:
          files: ["${config-path}/world/recall/**", "${config-path}/world/operator/**", "!$test"]
          list-mode: lax
          allow: [grokbox/world$]
          deny: [{ pkg: grokbox, desc: imports run one way }]
        feed:
          files: ["${config-path}/world/feed/**", "!$test"]
          list-mode: lax
          allow: [grokbox/world$, grokbox/world/share]
          deny: [{ pkg: grokbox, desc: imports run one way }]
        rules:
          files: ["${config-path}/world/rules/**", "!$test"]
          list-mode: lax
          allow: [grokbox/world$, grokbox/world/pack, grokbox/world/recall]
          deny: [{ pkg: grokbox, desc: imports run one way }]
        store:
          files: ["${config-path}/world/store/**", "!$test"]
          list-mode: lax
          allow: [grokbox/world$, grokbox/world/pack, grokbox/world/recall, grokbox/world/towns, grokbox/world/sqlite]
          deny: [{ pkg: grokbox, desc: imports run one way }]
        daemon:
          files: ["${config-path}/world/daemon/**", "!$test"]
          list-mode: lax
          allow: [grokbox/world$, grokbox/world/pack, grokbox/world/recall, grokbox/world/rules, grokbox/world/store]
          deny: [{ pkg: grokbox, desc: imports run one way }]
        converse:
          files: ["${config-path}/world/converse/**", "!$test"]
          list-mode: lax
          allow: [grokbox/world$, grokbox/world/operator, grokbox/world/pack, grokbox/world/recall, grokbox/world/rules, grokbox/world/store]
          deny: [{ pkg: grokbox, desc: imports run one way }]
        lab:
          files: ["${config-path}/world/lab/**", "!$test"]
          list-mode: lax
          allow: [grokbox/world$, grokbox/world/files, grokbox/world/recall, grokbox/world/store]
          deny: [{ pkg: grokbox, desc: imports run one way }]
        minds:
          files: ["${config-path}/minds/**", "!$test"]
          list-mode: lax
          allow: [grokbox/world$, grokbox/world/pack, grokbox/world/recall, grokbox/world/towns, grokbox/world/tomlfile, grokbox/world/sqlite, grokbox/world/files, grokbox/minds/]
          deny: [{ pkg: grokbox, desc: imports run one way }]
        palettes:
          files: ["${config-path}/palettes/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: grokbox, desc: imports run one way }]
        tui:
          files: ["${config-path}/tui/**", "!${config-path}/tui/report/**", "!$test"]
          list-mode: lax
          allow: [grokbox/world$, grokbox/world/operator, grokbox/world/share, grokbox/world/tomlfile, grokbox/palettes, grokbox/tui/]
          deny: [{ pkg: grokbox, desc: imports run one way }]
        report:
          files: ["${config-path}/tui/report/**", "!$test"]
          list-mode: lax
          allow: [grokbox/world$, grokbox/world/lab, grokbox/tui$]
          deny: [{ pkg: grokbox, desc: imports run one way }]
        sshd:
          files: ["${config-path}/sshd/**", "!$test"]
          list-mode: lax
          allow: [grokbox/world$, grokbox/world/files, grokbox/world/operator, grokbox/world/share, grokbox/world/recall, grokbox/tui$, grokbox/tui/terminal, grokbox/sshd/]
          deny: [{ pkg: grokbox, desc: imports run one way }]
        host:
          files: ["${config-path}/world/host/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: grokbox/cmd, desc: imports run one way }]
    errcheck:
      exclude-functions: # printing to a terminal or a buffer: nothing useful follows a failure
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    nolintlint:
      require-explanation: true
      require-specific: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable:
    - gofmt
