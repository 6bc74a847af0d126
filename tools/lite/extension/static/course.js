// What `flipgame lab` and its server do for a reader, done in the page. It needs no bundler.
(() => {
  const VIEW = "application/vnd.jupyter.widget-view+json";

  // No widget outlives the tab. A saved view of one would show as an error, over its picture.
  function withoutWidgets(notebook) {
    const copy = structuredClone(notebook);
    for (const output of copy.cells.flatMap((cell) => cell.outputs ?? [])) {
      delete output.data?.[VIEW];
    }
    delete copy.metadata.widgets;
    return copy;
  }

  function keepStillPictures({ serviceManager: { contents } }) {
    const save = contents.save.bind(contents);
    contents.save = (path, model, ...rest) => {
      if (model?.type === "notebook" && model.content?.cells) {
        model = { ...model, content: withoutWidgets(model.content) };
      }
      return save(path, model, ...rest);
    };
  }

  // Lab reopens all that was ever left open, and starts a whole Python for each. Keep to one:
  // the lesson that the link names, or else the one in front, or else the first.
  function openOneLesson(app) {
    const linked = new URLSearchParams(location.search).get("path");
    app.restored.then(() => {
      const path = linked ?? app.shell.currentWidget?.context?.path ?? "00_the_game.ipynb";
      for (const tab of [...app.shell.widgets("main")]) {
        if (tab.sessionContext && tab.context?.path !== path) tab.dispose();
      }
      if (!linked) app.commands.execute("docmanager:open", { path });
    });
  }

  const plugins = [
    { id: "flipgame:still-pictures", autoStart: true, activate: keepStillPictures },
    { id: "flipgame:one-lesson", autoStart: true, activate: openOneLesson },
  ];
  // The shape of a module federation container, which is how Lab loads an extension.
  (window._JUPYTERLAB ??= {}).flipgame = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugins }),
  };
})();
