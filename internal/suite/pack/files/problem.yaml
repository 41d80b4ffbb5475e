problem_format_version: 2025-09
type: pass-fail
name: {{yaml name}}
uuid: {{uuid}}
credits: The dungeonfuzz authors
{{source}}limits:
  memory: {{megabytes}}
  time_limit: {{seconds}}
  time_resolution: {{resolution}}
