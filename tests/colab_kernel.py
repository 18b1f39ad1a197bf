"""The kernel's side of a figure, among Colab's old packages. No front end is involved.

pytest tests/colab_kernel.py --installed ENVIRONMENT/bin
"""

import contextlib
import json
import subprocess

import pytest
from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.connect import write_connection_file

from lassoviz import figures
from lassoviz.live.saving import WIDGET
from lassoviz.publish.chapters import chapter_files, read_chapter


@pytest.fixture
def kernel(programs, tmp_path):
    file, _ = write_connection_file(str(tmp_path / "kernel.json"), ip="127.0.0.1", key=b"test")
    command = [programs / "python", "-m", "ipykernel_launcher", "-f", file]
    client = BlockingKernelClient(connection_file=file)
    client.load_connection_file()
    with subprocess.Popen(command, cwd=tmp_path) as process, contextlib.ExitStack() as stack:
        stack.callback(process.terminate)
        client.start_channels()
        stack.callback(client.stop_channels)
        client.wait_for_ready(60)
        yield client


def run(kernel, code):
    """What a cell publishes. It must neither fail nor warn."""
    heard = []
    reply = kernel.execute_interactive(code, output_hook=heard.append, timeout=120)
    assert reply["content"]["status"] == "ok", reply["content"]
    assert not [m["content"] for m in heard if m["content"].get("name") == "stderr"]
    return heard


def test_a_figure_is_shown_and_answers_requests(kernel):
    run(kernel, "import requests, ipywidgets, lassoviz as lv\nassert ipywidgets.__version__ < '8'")
    heard = run(kernel, "fig = lv.figures.two_parabolas()\nfig")
    still, live = (m["content"]["data"] for m in heard if m["msg_type"] == "display_data")
    assert "image/png" in still
    request = {"id": 1, "state": {"lam": 123.456}, "name": "lam", "values": [123.456]}
    request |= {"seconds": 0, "room": [300, 400], "layoutId": "", "movedSince": 0}
    content = {
        "comm_id": live[WIDGET]["model_id"],
        "data": {"method": "custom", "content": request},
    }
    kernel.shell_channel.send(kernel.session.msg("comm_msg", content))
    while (message := kernel.get_iopub_msg(timeout=30))["msg_type"] != "comm_msg":
        pass
    reply = message["content"]["data"]["content"]
    assert reply["layout"]["width"] == 300
    assert reply["frames"][0][1]["caption"] == figures.two_parabolas(lam=123.456).caption
    run(kernel, "assert fig.lam == 123.456")
    boxed = run(kernel, "ipywidgets.VBox([fig])")
    assert "AnyModel" in json.dumps([m["content"] for m in boxed])


def test_every_chapter_runs_without_a_warning(kernel):
    for chapter in chapter_files():
        for cell in read_chapter(chapter).cells:
            if cell.cell_type == "code":
                run(kernel, cell.source)
