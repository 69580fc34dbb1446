import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { faultOf } from "../engine/client.ts";
import { sentence } from "../store/engine.ts";
import { Button } from "../ui/Button.tsx";
import { count } from "../ui/count.ts";
import { Field } from "../ui/Field.tsx";
import { Notice } from "../ui/Notice.tsx";
import { linkTo } from "./address.ts";
import { copy } from "./clipboard.ts";
import { hasShortLinks, shorten } from "./short.ts";
import { frameSnippet, markdownSnippet } from "./snippets.ts";
import "./share.css";

/** Something to share. */
export interface Shared {
  fragment: string;
  /** Names the frame and the image, for those who cannot see them. */
  title: string;
  /** Completes "The link itself holds …". */
  holds: string;
  /** Whether it has a model that a server can draw. */
  drawable: boolean;
  /** The frame's height in pixels, if it holds more than a diagram. */
  height?: number;
}

/** Called with the name of the text that was to be copied, and whether it was. */
type OnCopy = (label: string, copied: boolean) => void;

interface CopyProps {
  label: string;
  text: string;
  hint?: ComponentChildren;
  /** Takes the focus when it appears. */
  focused?: boolean;
  onCopy: OnCopy;
  children?: ComponentChildren;
}

/** A line of text to copy. Where the clipboard is denied, the button selects it. */
export function CopyField({ label, text, hint, focused, onCopy, children }: CopyProps) {
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (focused) box.current?.focus();
  }, []);

  async function take(): Promise<void> {
    const copied = await copy(text);
    if (!copied) box.current?.focus();
    onCopy(label, copied);
  }

  return (
    <Field title={label} hint={hint}>
      <div class="share-line">
        <input
          ref={box}
          class="control"
          aria-label={label}
          readOnly
          value={text}
          onFocus={({ currentTarget }) => currentTarget.setSelectionRange(0, text.length, "backward")}
        />
        <Button label={`Copy: ${label}`} icon="copy" bare tone="plain" onClick={take} />
      </div>
      {children && <p class="hint">{children}</p>}
    </Field>
  );
}

/** A link to copy, which says in place of its hint that it was. */
export function LinkField({ hint, ...props }: Omit<CopyProps, "onCopy" | "hint"> & { hint?: string }) {
  const report = useSignal<string | undefined>(undefined);
  return (
    <CopyField
      {...props}
      hint={<span role="status">{report.value ?? hint}</span>}
      onCopy={(_, copied) => (report.value = copied ? "Copied" : "Ready to copy")}
    />
  );
}

interface OfferProps {
  fragment: string;
  onMade: (link: string, copied: boolean) => void;
}

/** The only thing on the page that uploads. */
function ShortLinkOffer({ fragment, onMade }: OfferProps) {
  const sending = useSignal(false);
  const fault = useSignal<string | undefined>(undefined);

  async function send(): Promise<void> {
    if (sending.value) return;
    sending.value = true;
    fault.value = undefined;
    const link = shorten(fragment);
    try {
      onMade(...(await Promise.all([link, copy(link)])));
    } catch (error) {
      fault.value = sentence(faultOf(error).message);
    }
    sending.value = false;
  }

  return (
    <div class="share-offer">
      <Button label={sending.value ? "Uploading…" : "Make a short link"} onClick={send} />
      <p class="hint">This uploads the link to {location.host}. Anyone who has the short link can read it.</p>
      {fault.value && <Notice fault text={`No short link was made: ${fault.value}`} />}
    </div>
  );
}

/** Chat programs cut a message at about this many characters. */
const longLink = 2000;

/** Every way to pass one thing on. Give it the fragment as its key. */
export function Ways({ fragment, title, holds, drawable, height, onCopy }: Shared & { onCopy: OnCopy }) {
  const short = useSignal<string | undefined>(undefined);
  const link = linkTo(fragment);

  function made(url: string, copied: boolean): void {
    short.value = url;
    onCopy("Short link", copied);
  }

  return (
    <>
      <CopyField label="Link" hint={count(link.length, "character")} text={link} onCopy={onCopy}>
        The link itself holds {holds}, so it needs no upload.
        {link.length > longLink && " Some chats cut a link this long."}
      </CopyField>
      <CopyField
        label="Embed"
        hint={height ? "for a web page" : "a live diagram for a web page"}
        text={frameSnippet(short.value ?? link, title, height)}
        onCopy={onCopy}
      />
      {hasShortLinks && !short.value && <ShortLinkOffer fragment={fragment} onMade={made} />}
      {short.value && (
        <CopyField
          label="Short link"
          hint="for a slide or a chat"
          text={short.value}
          focused
          onCopy={onCopy}
        />
      )}
      {short.value && drawable && (
        <CopyField
          label="Markdown image"
          hint="a picture that opens the link"
          text={markdownSnippet(short.value, title)}
          onCopy={onCopy}
        />
      )}
    </>
  );
}
