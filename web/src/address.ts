import { useEffect } from 'react';
import { useSearchParams } from 'wouter';

/** A view's state, kept in its address. An empty value removes the parameter. */
export function useAddress(): [URLSearchParams, (changes: Record<string, string>, replace?: boolean) => void] {
  const [parameters, set] = useSearchParams();
  const change = (changes: Record<string, string>, replace = false): void => {
    const merged = Object.entries({ ...Object.fromEntries(parameters), ...changes });
    set(new URLSearchParams(merged.filter(([, value]) => value)), { replace });
  };
  return [parameters, change];
}

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · Factloom` : 'Factloom';
  }, [title]);
}
