"""Work the built edition from outside the browser, as the tests and the benchmark do."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

from playwright.sync_api import Page

from tools.lite.serving import HOST, server_of

PATIENCE = 240_000  # milliseconds

_HAS_KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
# A runtime that has died never replies.
_EXECUTE = """([code, patience]) => new Promise((resolve, reject) => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  const future = kernel.requestExecute({ code });
  let printed = "";
  future.onIOPub = ({ content }) => { printed += content.text ?? ""; };
  future.done.then(({ content }) => content.status === "ok"
    ? resolve(printed)
    : reject(new Error(`${content.ename}: ${content.evalue}`)), reject);
  setTimeout(() => reject(new Error("The kernel did not reply.")), patience);
})"""


@contextmanager
def hosted(folder: Path) -> Iterator[str]:
    """The address at which the folder is shown meanwhile."""
    with server_of(folder) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield f"http://{HOST}:{server.server_port}"
        finally:
            server.shutdown()


def wait_for_kernel(page: Page) -> None:
    page.wait_for_function(f"() => !!{_HAS_KERNEL}", timeout=PATIENCE)
    execute(page, "pass")


def execute(page: Page, code: str, patience: int = PATIENCE) -> str:
    """What the code prints, in the kernel of the notebook in front."""
    return str(page.evaluate(_EXECUTE, [code, patience]))
