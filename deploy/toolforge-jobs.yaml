# Load with: toolforge jobs load deploy/toolforge-jobs.yaml. docs/operating.md has the steps.
- name: fac-bot
  image: python3.11
  command: ./venv/bin/fac-bot --home ./bot-home run
  continuous: true
  mem: 512Mi
  health-check-script: ./venv/bin/fac-bot --home ./bot-home status --alive
  # The bot keeps and rotates its own logs.
  no-filelog: true
  emails: onfailure
