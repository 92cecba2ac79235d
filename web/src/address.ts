import { useEffect } from 'react';
import { useSearchParams } from 'wouter';

/** A view's state, kept in the URL's query string. Setting an empty value removes the parameter. */
export function useAddress(): [URLSearchParams, (changes: Record<string, string>, replace?: boolean) => void] {
  const [parameters, set] = useSearchParams();
  const change = (changes: Record<string, string>, replace = false): void => {
    const merged = Object.entries({ ...Object.fromEntries(parameters), ...changes });
    set(new URLSearchParams(merged.filter(([key, value]) => value || !(key in changes))), { replace });
  };
  return [parameters, change];
}

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · Factloom` : 'Factloom';
  }, [title]);
}

/** A link to another view opens it at its top. Back and Forward are left to the browser, which restores the position. */
export function scrollToTopOnLinks(): void {
  let path = location.pathname;
  // wouter sends an event for each entry that it adds to the history.
  for (const type of ['pushState', 'popstate']) {
    addEventListener(type, () => {
      if (type === 'pushState' && location.pathname !== path) scrollTo(0, 0);
      path = location.pathname;
    });
  }
}
