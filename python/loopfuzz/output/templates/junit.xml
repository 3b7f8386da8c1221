{% set new = findings | rejectattr("known") | list %}
<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="loopfuzz" tests="{{ findings | length + (0 if new and not gaps else 1) }}" failures="{{ new | length }}" errors="{{ 1 if gaps else 0 }}" skipped="{{ findings | length - new | length }}">
{% for finding in findings %}
  <testcase classname="{{ finding.pass }}" name="{{ finding.signature }}" file="{{ finding.test }}">
{% if finding.known %}
    <skipped message="known"/>
{% else %}
    <failure type="{{ finding.kind }}" message="{{ finding.signature }}">{{ finding.detail }}</failure>
{% endif %}
  </testcase>
{% endfor %}
{% if gaps %}
  <testcase classname="loopfuzz" name="every pass was tested">
    <error message="{{ gaps[0] }}">{{ gaps | join("\n") }}</error>
  </testcase>
{% endif %}
{# Many readers take a suite that ran no test for a broken one. #}
{% if not new and not gaps %}
  <testcase classname="loopfuzz" name="no new findings"/>
{% endif %}
</testsuite>
</testsuites>
