"""`loopfuzz report`: the page in headless Chromium, JUnit XML, Markdown, and the merging."""

import json
import os
import random
import shlex
import shutil
from xml.etree import ElementTree

import pytest
from conftest import MLIR, plant_sample, read_summary
from markdown_it import MarkdownIt
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

from loopfuzz.campaign.folder import Summary
from loopfuzz.campaign.merging import add_statistics

MARKUP = '</pre><script>document.title = "ran"</script><img src=x> &amp; ]]>\n```\n# `*[a](b)* |'


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update",
                 *(["no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


@pytest.fixture(scope="module")
def finished(loopfuzz, tmp_path_factory):
    """Two campaigns that share a crash, which is the one known finding."""
    home = tmp_path_factory.mktemp("campaigns")
    for name, other, seconds in ("first", "miscompile", 9), ("the second", "invalid-ir", 4):
        plant_sample(home / name, "crash", seconds)
        plant_sample(home / name, other)
        loopfuzz("fuzz", "--pass", "scf-forall-to-parallel", "--time", "1s", "--jobs", 1,
                 "--empty-corpus", "--seed", 1, "--out", home / name)
    [crash] = (home / "first/tests").glob("int-range-optimizations-crash-*")
    loopfuzz("promote", crash, "--name", "old-crash", "--regressions", home / "known")
    return home


@pytest.fixture
def home(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "home")


def report(loopfuzz, home, *flags, **options):
    return loopfuzz("report", "first", "the second", "./first", "--regressions", "known",
                    "--junit", "junit.xml", "--markdown", "summary.md", *flags, cwd=home, **options)


def select(within, selector):
    return within.find_elements(By.CSS_SELECTOR, selector)


def unfold(browser, pass_name):
    [finding, *_] = browser.find_elements(By.XPATH, f"//section[h3='{pass_name}']/details")
    select(finding, "summary")[0].click()
    return finding


def test_the_page_shows_each_finding_once_with_its_evidence(loopfuzz, browser, home):
    report(loopfuzz, home)
    summaries = [read_summary(home / name) for name in ("first", "the second")]
    signatures = {f["signature"] for summary in summaries for f in summary["findings"]}
    # Alone in another folder, the page must be whole.
    browser.get((home / "first/report.html").replace(home / "moved.html").as_uri())
    assert browser.title == f"loopfuzz: {len(signatures)} findings, {len(signatures) - 1} new"
    assert len(select(browser, "details")) == len(signatures)
    assert select(browser, "h3")[-1].text == "int-range-optimizations"
    assert not select(browser, "[src], link")

    crash = unfold(browser, "int-range-optimizations")
    assert f"after 4 s · on {MLIR} · known as old-crash.mlir" in crash.text
    assert "#0 " in select(crash, ".detail")[0].text and not select(crash, ".diff")
    miscompile = unfold(browser, "affine-loop-unroll")
    assert "should be" in select(miscompile, ".detail")[0].text
    assert "affine.for" in select(miscompile, ".case")[0].text
    assert select(miscompile, ".diff del") and select(miscompile, ".diff ins")
    assert len(commands := select(browser, ".command")) == len(signatures)
    for command in commands:
        words = shlex.split(command.get_attribute("textContent"))
        said = loopfuzz(*words[1:], "--json", cwd=home / "first", expect=1).stdout
        assert json.loads(said)["signature"] in signatures

    counts = [summary["passes"]["scf-forall-to-parallel"] for summary in summaries]
    cells = browser.find_elements(By.XPATH, "//tr[td='scf-forall-to-parallel']/td[not(@class)]")
    assert [int(cell.text.replace(",", "")) for cell in cells[1:5]] == [
        sum(part.get(key, 0) for part in counts for key in keys)
        for keys in (["executions"], ["changed"], ["declined"], ["clean", "miscompile"])]
    assert [line.rect["height"] > 50 for line in select(browser, "svg path")] == [
        MLIR.is_instrumented, True]

    select(browser, "#filter")[0].send_keys("unroll MISCOMPILE")
    assert [finding for finding in select(browser, "details") if finding.is_displayed()] == [
        miscompile]


def test_ir_and_diagnostics_stay_text(loopfuzz, browser, home):
    summary = read_summary(home / "first")
    [finding] = [f for f in summary["findings"] if f["pass"] == "affine-loop-unroll"]
    finding.update(detail=MARKUP + "\x1b", output=MARKUP, signature=MARKUP.replace("\n", " "))
    (home / "first" / finding["case"]).write_text(MARKUP)
    (home / "first/summary.json").write_text(json.dumps(summary))
    report(loopfuzz, home)

    browser.get((home / "first/report.html").as_uri())
    shown = unfold(browser, "affine-loop-unroll")
    assert select(shown, ".case")[0].text == MARKUP and MARKUP in select(shown, ".detail")[0].text
    assert len(select(browser, "script")) == 1 and not select(browser, "img")

    assert MARKUP + "\ufffd" in [f.text for f in ElementTree.parse(home / "junit.xml").iter()]
    blocks = MarkdownIt().parse((home / "summary.md").read_text())
    assert MARKUP + "\ufffd\n" in [block.content for block in blocks if block.type == "fence"]
    spans = [span for block in blocks for span in block.children or []]
    assert {span.type for span in spans} == {"text", "code_inline"}
    assert finding["signature"] in [span.content for span in spans]


def test_only_new_findings_fail(loopfuzz, home):
    report(loopfuzz, home, "--fail-on-new", expect=1)
    suite = ElementTree.parse(home / "junit.xml").find("testsuite")
    assert int(suite.get("failures")) == len(suite.findall("*/failure")) == len(suite) - 1 >= 2
    assert [case.get("classname") for case in suite.findall("*[skipped]")] == [
        "int-range-optimizations"]
    assert all((home / case.get("file")).exists() for case in suite)

    loopfuzz("promote", "first", "the second", "--regressions", "known", cwd=home)
    report(loopfuzz, home, "--fail-on-new")
    assert not ElementTree.parse(home / "junit.xml").findall(".//failure")
    assert "## New findings (0)" in (home / "summary.md").read_text()
    plant_sample(home / "the second", "crash")
    assert "cannot tell yet" in report(loopfuzz, home, "--fail-on-new", expect=2).stderr


def test_an_empty_campaign_and_bad_folders(loopfuzz, tmp_path):
    assert "not a campaign's folder" in loopfuzz("report", tmp_path, expect=2).stderr
    loopfuzz("fuzz", "--time", 0, "--out", tmp_path, "--junit", tmp_path / "junit.xml")
    assert len(ElementTree.parse(tmp_path / "junit.xml").findall(".//testcase")) == 1
    assert "0 findings" in loopfuzz("report", tmp_path).stdout
    for text, cause in ("[]", "not a campaign's summary"), ('{"format": 99}', "later loopfuzz"):
        (tmp_path / "summary.json").write_text(text)
        assert cause in loopfuzz("report", tmp_path, expect=2).stderr


@pytest.mark.parametrize("seed", range(5))
def test_histories_stay_bounded_and_add_up(seed):
    chance = random.Random(seed)
    parts = [Summary() for _ in range(4)]
    for part in parts:
        for _ in range(chance.choice([1, 50, 5000])):
            part.seconds += chance.expovariate(2)
            part.executions += chance.randrange(300)
            part.edges += chance.randrange(3)
            part.record_history()
    executions, earlier = sum(part.executions for part in parts), parts[0].seconds
    total = parts.pop(0)
    add_statistics(total, parts)
    assert total.seconds == earlier + max(part.seconds for part in parts)
    assert total.history[-1] == [pytest.approx(total.seconds, abs=0.02), executions, total.edges]
    assert all(list(column) == sorted(column) for column in zip(*total.history))
    assert all(len(summary.history) <= 256 for summary in [total, *parts])
