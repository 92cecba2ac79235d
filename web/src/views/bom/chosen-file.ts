import { skipToken, useQuery, useQueryClient } from '@tanstack/react-query';
import { useLocation } from 'wouter';
import { useDroppedFiles } from '../../components/dropped-files.ts';

export interface ChosenFile {
  file: File;
  /** Distinguishes it from an earlier file of the same name. */
  chosenAt: number;
}

/** The file is kept in the query cache, so that it is still there when the user comes back from a datasheet. */
const CHOSEN = ['bom', 'file'];

export const useChosenFile = (): ChosenFile | undefined =>
  useQuery<ChosenFile>({ queryKey: CHOSEN, queryFn: skipToken, gcTime: Infinity }).data;

/** Opens /bom with a file that is dropped on the window. `choose` does the same for a file input. */
export function useDroppedBom(): { choose(files: File[]): void; isHovering: boolean } {
  const client = useQueryClient();
  const [location, navigate] = useLocation();
  function choose([file]: File[]): void {
    if (!file) return;
    client.setQueryDefaults(CHOSEN, { gcTime: Infinity });
    client.setQueryData<ChosenFile>(CHOSEN, { file, chosenAt: performance.now() });
    navigate('/bom', { replace: location === '/bom' });
  }
  return { choose, isHovering: useDroppedFiles(choose) };
}
