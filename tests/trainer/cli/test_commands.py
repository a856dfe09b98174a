import csv
import json
import re
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

LABELS = "activity,start,end\n"


def test_train_names_its_device_and_reports_on_unseen_days(trained, model):
    assert re.search("Training on the [CG]PU", trained.stderr)
    assert "72.0 hours that it had not trained on" in trained.stdout
    assert "These scores are without the adapter" in trained.stdout
    for activity in model.manifest.activities:
        score = model.manifest.scores[activity.id]
        assert re.search(rf"{activity.name} +{score.found} of {score.stretches} .* {score.f1}", trained.stdout)
    assert {activity.id: activity.areas for activity in model.manifest.activities}["cooking"] == ("Kitchen",)


def test_the_same_seed_gives_the_same_model_even_from_one_day_and_no_entities(meanwhile, home, numbers_in, tmp_path):
    (tmp_path / "labels.csv").write_text(
        "activity,start,end,source\nNap [bold],2027-01-05T16:00Z,2027-01-05T21:00Z,guess"
    )
    arguments = "--history", home.history, "--labels", tmp_path / "labels.csv", "--time-zone", "utc", "--effort", 0.1
    arguments += "--sure-sign", "binary_sensor.sofa is on=Lounging"
    results = [meanwhile("train", *arguments, "--seed", 7, "--out", tmp_path / name) for name in "ab"]
    assert numbers_in(tmp_path / "a") == numbers_in(tmp_path / "b")
    assert "each day that has a label counts" in results[0].stderr
    assert "Nap [bold]" in results[0].stdout
    assert re.search(r"Accepted(.|\n)*Nap \[bold\] .* 100%", results[0].stdout)
    assert numbers_in(tmp_path / "a")[0].outputs[:2] == ("lounging", "nap_bold")


@pytest.mark.parametrize(
    ("sign", "message"),
    [("sensor.a=call", "write 'sensor.a=call' like"), ("sensor.a is on=call", "no row of sensor.a, which --sure-sign")],
)
def test_a_bad_sure_sign_is_refused(meanwhile, home, tmp_path, sign, message):
    result = meanwhile("recognize", "--history", home.history, "--sure-sign", sign, "--out", tmp_path / "out")
    assert (result.exit_code > 0, message in result.stderr) == (True, True)


def test_a_history_that_senses_nothing_is_refused(meanwhile, tmp_path):
    (tmp_path / "history.csv").write_text("entity_id,state,last_changed\nsensor.battery,5,2027-01-04T00:00Z")
    result = meanwhile("recognize", "--history", tmp_path / "history.csv", "--out", tmp_path / "out")
    assert (result.exit_code, "no activity can be sensed" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ("activity,start\n", "line 1: the column 'end' is missing"),
        (LABELS + "\ncooking,teatime,2027-01-05T10:00Z", "line 3: cannot read the time 'teatime'"),
        (LABELS + "cooking,2027-01-05T11:00Z,2027-01-05T10:00Z", "line 2: the label ends"),
        (LABELS + "cooking,2026-01-05T10:00Z,2026-01-05T11:00Z", "line 2: no label lies in"),
        (LABELS + "timeline,2027-01-05T10:00Z,2027-01-05T11:00Z", "line 2: 'timeline' cannot be an activity"),
    ],
)
def test_bad_labels_end_in_one_message_and_leave_the_output(meanwhile, home, tmp_path, labels, message):
    path, out = tmp_path / "labels.csv", tmp_path / "old.meanwhile"
    path.write_text(labels)
    out.write_text("old")
    result = meanwhile("train", "--history", home.history, "--labels", path, "--out", out)
    assert (result.exit_code, result.output.count("\n"), out.read_text()) == (1, 1, "old")
    assert f"{path}, {message}" in result.stderr


def test_a_damaged_model_or_checkpoint_is_named(meanwhile, home, tmp_path):
    path, out = tmp_path / "checkpoint.npz", tmp_path / "out"
    path.write_text("rubbish")
    for result in (
        meanwhile("recognize", "--model", path, "--history", home.history, "--out", out),
        meanwhile("convert", tmp_path, "--out", out),
    ):
        assert result.exit_code == 1
        assert result.stderr.startswith(f"Error: {path}: the")
    assert not out.exists()


def test_recognize_names_the_inputs_whose_states_it_cannot_read(meanwhile, tmp_path):
    states = {"binary_sensor.kitchen_motion": ["on", "unavailable"], "sensor.hob_power": ["1", "2", "3", "NaN", "inf"]}
    rows = (f"{key},{state},2027-01-13T10:0{n}Z\n" for key, values in states.items() for n, state in enumerate(values))
    (tmp_path / "history").write_text("entity_id,state,last_changed\n" + "".join(rows))
    result = meanwhile("recognize", "--history", tmp_path / "history", "--out", tmp_path / "out")
    assert "were taken as unavailable: sensor.hob_power ('nan').\n" in result.stderr


def test_an_input_is_never_overwritten(meanwhile, home, trained):
    result = meanwhile("recognize", "--model", trained.path, "--history", home.history, "--out", home.history)
    assert (result.exit_code, "would be overwritten" in result.stderr) == (2, True)


def test_recognize_takes_options_from_yaml_and_the_command_line_overrides_them(meanwhile, home, trained, tmp_path):
    shutil.copy(trained.path, tmp_path / "my.meanwhile")
    (tmp_path / "options.yaml").write_text(
        f"model: my.meanwhile\nHistory: {home.history}\ntime-zone: UTC\nuntil: 2027-01-06\nview: live\n"
        "out: timeline.csv\nmax_pause:\n  cooking: 5\n"
    )
    assert meanwhile("recognize", "--config", tmp_path / "options.yaml", "--until", "2027-01-04 05:00").exit_code == 0
    rows = list(csv.DictReader((tmp_path / "timeline.csv").read_text().splitlines()))
    assert list(rows[-1]) == ["activity", "state", "start", "end", "episode"]
    assert max(row["end"] for row in rows if row["activity"] == "sleeping") == "2027-01-04T05:00:00.000Z"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("view: live\nhistroy: a.csv", "line 2: 'histroy' is not an option; did you mean 'history'?"),
        ("view: live\nview: settled", "line 2: 'view' is given twice"),
        ("view: [live, settled]", "line 1: an option takes one value"),
        ("view: 'live", "not valid YAML"),
        ("max_pause:\n  cooking: 5\n  Cooking: 6", "line 3: 'Cooking' is given twice"),
        ('history: "C:\\backups\\0.csv"', "line 1: a value has a control character"),
    ],
)
def test_bad_yaml_is_refused(meanwhile, tmp_path, text, message):
    (tmp_path / "options.yaml").write_text(text)
    result = meanwhile("recognize", "--config", tmp_path / "options.yaml")
    assert (result.exit_code, message in result.stderr) == (1, True)


def test_yaml_from_a_web_page_and_with_empty_values(meanwhile, home, tmp_path):
    text = f"\ufeffhistory:\xa0{home.history}\r\nmodel: null\r\nuntil: 2027-01-04 01:00Z\r\nout: timeline.csv"
    (tmp_path / "options.yaml").write_text(text, encoding="utf-8")
    assert "Using the starter" in meanwhile("recognize", "--config", tmp_path / "options.yaml").stderr
    assert (tmp_path / "timeline.csv").exists()


def test_an_effort_that_is_no_number_is_refused(meanwhile, home, tmp_path):
    assert "not a number" in meanwhile("train", *home.arguments, "--effort", "nan", "--out", tmp_path / "out").stderr


@pytest.mark.parametrize(
    ("status", "kind", "message"), [(200, "text/html", "with a web page"), (502, "application/json", "the status 502")]
)
@pytest.mark.usefixtures("socket_enabled")
def test_retrain_says_when_a_proxy_answers(meanwhile, monkeypatch, status, kind, message):
    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.end_headers()
            self.wfile.write(b"<p>Sign in")

    monkeypatch.setenv("MEANWHILE_TOKEN", "token")
    with HTTPServer(("127.0.0.1", 0), Proxy) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        assert message in meanwhile("retrain", "--url", f"http://127.0.0.1:{server.server_port}").stderr


def test_evaluate_writes_a_self_contained_report_and_the_same_metrics_as_json(meanwhile, home, tmp_path):
    rows = [row for row in home.labels.read_text().splitlines()[1:] if row.split(",")[1] < "2027-01-08"]
    rows = [row + ",guess" * row.startswith("sleeping") for row in rows if "reviewed" not in row]
    labels = "activity,start,end,source\n" + "\n".join(row.replace("eating", "<script>eating") for row in rows)
    (tmp_path / "labels.csv").write_text(labels + "\nreviewed,2027-01-04T00:00Z,2027-01-08T00:00Z")
    arguments = "--labels", tmp_path / "labels.csv", "--folds", 2, "--effort", 0.2, "--out", tmp_path / "report.html"
    metrics = json.loads(meanwhile("evaluate", *home.arguments, *arguments, "--json").stdout)
    page = (tmp_path / "report.html").read_text()
    assert metrics["settled"]["activities"]["sleeping"]["time"]["f1"] > 90
    assert f"<strong>{metrics['live']['false_starts_per_day']}</strong>false starts a day" in page
    assert page.count("<details") == 4
    assert [metrics["live"]["activities"][key]["accepted"] for key in ("sleeping", "cooking")] == [100, 0]
    assert "<strong>12%</strong>of the labels are accepted guesses" in page  # one activity of eight
    assert "&lt;script&gt;eating" in page
    assert not re.search("<script|https?:| src=", page)


def test_evaluate_needs_a_day_for_each_fold(meanwhile, home):
    assert "it has 15 days" in meanwhile("evaluate", *home.arguments, "--folds", 16).stderr


def test_the_demo_does_not_overwrite_a_users_files(meanwhile, home):
    assert "would overwrite" in meanwhile("demo", "--out", home.folder).stderr


def test_the_demo_ends_with_a_timeline(meanwhile, tmp_path):
    result = meanwhile("demo", "--out", tmp_path)
    for view in ("truth", "live", "settled"):
        assert re.search(rf"{view} +·+█+░+█+░*·", result.stdout)
    assert 'class="paused"' in (tmp_path / "timeline.html").read_text()
