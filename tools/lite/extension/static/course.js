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

  // Lab reopens what was open, and a link may name a lesson. Otherwise, begin at the beginning.
  function openFirstLesson(app) {
    if (new URLSearchParams(location.search).has("path")) return;
    app.restored.then(() => {
      if (![...app.shell.widgets("main")].some((tab) => tab.context)) {
        app.commands.execute("docmanager:open", { path: "00_the_game.ipynb" });
      }
    });
  }

  const plugins = [
    { id: "flipgame:still-pictures", autoStart: true, activate: keepStillPictures },
    { id: "flipgame:first-lesson", autoStart: true, activate: openFirstLesson },
  ];
  // The shape of a module federation container, which is how Lab loads an extension.
  (window._JUPYTERLAB ??= {}).flipgame = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugins }),
  };
})();
