import { useEffect } from "preact/hooks";

/** Names the tab for as long as a view is on show. */
export function useTitle(title: string): void {
  useEffect(() => {
    const before = document.title;
    document.title = `${title} · Gramfold`;
    return () => {
      document.title = before;
    };
  }, [title]);
}
