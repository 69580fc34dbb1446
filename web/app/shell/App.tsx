import { AuthorButton, Authoring, authoring } from "../author/entry.tsx";
import { classAddress } from "../class/address.ts";
import { ClassPage } from "../class/ClassPage.tsx";
import { Details } from "../details/Details.tsx";
import { Diagram } from "../diagram/Diagram.tsx";
import { DraftNotices, Drafts } from "../drafts/Drafts.tsx";
import { courseFragment, opened } from "../exercise/opened.ts";
import { Study } from "../exercise/Study.tsx";
import { Open } from "../files/Open.tsx";
import { Gallery } from "../gallery/Gallery.tsx";
import { Learner } from "../input/Learner.tsx";
import { Model } from "../input/Model.tsx";
import { CounterExamples, Examples } from "../input/Sample.tsx";
import { Status } from "../input/Status.tsx";
import { LinkNotice, Share } from "../share/Share.tsx";
import { Statement } from "../statement/Statement.tsx";
import { field, identity } from "../store/work.ts";
import { Teacher } from "../teacher/Teacher.tsx";
import { Parse } from "../tester/Parse.tsx";
import { Tests } from "../tester/Tests.tsx";
import { Button } from "../ui/Button.tsx";
import { Icon } from "../ui/Icon.tsx";
import { toggleTheme } from "./theme.ts";
import "./shell.css";

const source = field("source");
const manual = new URL("../manual/index.html", import.meta.url).href;

function Masthead() {
  return (
    <header class="masthead">
      <h1>Gramfold</h1>
      <p class="aside">automata and grammars, learned from examples</p>
      <nav aria-label="Page">
        <Gallery />
        <Button label="Course" icon="cap" tone="quiet" onClick={() => (location.hash = courseFragment)} />
        <a class="button quiet" href={manual} target="_blank" rel="noopener" aria-label="Manual">
          <Icon name="help" />
          <span>Manual</span>
        </a>
        <AuthorButton />
        <Open />
        <Drafts />
        <Button label="Switch between light and dark" icon="theme" bare onClick={toggleTheme} />
        <Share />
      </nav>
    </header>
  );
}

/** On a phone, what has the class "later" comes after the diagram. */
function InputPane() {
  return (
    <div class="pane-input">
      <div class="pane-fields">
        <LinkNotice />
        <DraftNotices />
        {source.value ? <Model source={source.value} /> : <Examples />}
        <div class="later">
          {!source.value && <CounterExamples />}
          {!source.value && <Learner />}
          <Teacher />
          <Tests />
        </div>
      </div>
      <Status />
    </div>
  );
}

export function App() {
  if (classAddress.value) return <ClassPage address={classAddress.value} />;
  if (opened.value) return <Study set={opened.value} />;
  if (authoring.value) return <Authoring />;
  return (
    <div class="app">
      <Masthead />
      <main class="panes">
        <InputPane key={identity.value} />
        <div class="pane-result">
          <Statement />
          <Diagram />
          <Details />
          <Parse />
        </div>
      </main>
    </div>
  );
}
