import "./ui/base.css";
import { files } from "gramfold:build";
import { render } from "preact";
import { autosave } from "./drafts/autosave.ts";
import { Embed } from "./embed/Embed.tsx";
import { keepOffline } from "./offline/register.ts";
import { embedded, embedTheme } from "./share/address.ts";
import { followLinks } from "./share/link.ts";
import { App } from "./shell/App.tsx";
import { restoreTheme } from "./shell/theme.ts";
import { upgradeDrafts } from "./store/upgrade.ts";
import { explainTerms } from "./terms/explain.ts";

function startEmbed(): void {
  document.documentElement.dataset.theme = embedTheme;
  followLinks();
  render(<Embed />, document.body);
}

function startPage(): void {
  restoreTheme();
  autosave().then(() => {
    upgradeDrafts();
    followLinks();
    render(<App />, document.body);
    keepOffline();
  });
}

if (!window.outdated) {
  explainTerms(new URL(files.glossary, import.meta.url));
  if (embedded) startEmbed();
  else startPage();
}
