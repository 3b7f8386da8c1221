{% set new = findings | rejectattr("known") | list %}
<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="loopfuzz" tests="{{ findings | length + (0 if new else 1) }}" failures="{{ new | length }}" errors="0" skipped="{{ findings | length - new | length }}">
{% for finding in findings %}
  <testcase classname="{{ finding.pass }}" name="{{ finding.signature }}" file="{{ finding.test }}">
{% if finding.known %}
    <skipped message="known"/>
{% else %}
    <failure type="{{ finding.kind }}" message="{{ finding.signature }}">{{ finding.detail }}</failure>
{% endif %}
  </testcase>
{% endfor %}
{# Many readers take a suite that ran no test for a broken one. #}
{% if not new %}
  <testcase classname="loopfuzz" name="no new findings"/>
{% endif %}
</testsuite>
</testsuites>
