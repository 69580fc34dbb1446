/** Requests to the server that gave the page. */

/** The route of something that not every host offers. One that does names it in the page. */
export function routeOf(feature: "links" | "classes"): string | undefined {
  return document.querySelector<HTMLMetaElement>(`meta[name="gramfold-${feature}"]`)?.content;
}

/** A request that failed, in the server's own words if it has any. */
export class ServerError extends Error {
  /** It is 0 if no answer came. */
  readonly status: number;
  /** Whether Gramfold refused it, so that the same request would fail again. A proxy's error page is no refusal. */
  readonly refused: boolean;

  constructor(status: number, message: string, own = false) {
    super(message);
    this.status = status;
    this.refused = own && status < 500 && status !== 408 && status !== 429;
  }
}

const timeoutMs = 30_000;

function reasonIn(text: string): string | undefined {
  try {
    return JSON.parse(text).error;
  } catch {
    return undefined;
  }
}

/** Gives a good answer's text, or throws a `ServerError`. */
export async function ask(path: string, request?: RequestInit): Promise<string> {
  const signal = AbortSignal.any([
    AbortSignal.timeout(timeoutMs),
    ...(request?.signal ? [request.signal] : []),
  ]);
  const [response, text] = await fetch(path, { ...request, signal })
    .then(async (response) => [response, await response.text()] as const)
    .catch(() => {
      throw new ServerError(0, "the server did not answer: check your connection and try again");
    });
  if (response.ok) return text;
  const reason = reasonIn(text);
  throw new ServerError(
    response.status,
    reason || `the server answered with status ${response.status}`,
    !!reason,
  );
}
