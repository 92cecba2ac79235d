import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { useMayWrite } from '../../access.ts';
import { Problem } from '../../components/states.tsx';
import { deleteDocument } from '../../decisions.ts';
import { useChange } from '../../graphql.ts';
import { saveFile } from '../../save-file.ts';
import { request } from '../../server.ts';
import { ClassForm } from './class-form.tsx';
import type { Document } from './document.ts';

/** A document's name, with its class, download and deletion. On a narrow screen those are behind a button. */
export function DocumentHeading({ document }: { document: Document }) {
  const { id, name, origin } = document;
  const mayWrite = useMayWrite();
  const [isOpen, setOpen] = useState(false);
  const [, navigate] = useLocation();
  const deletion = useChange();
  const original = `/documents/${id}/original`;
  const download = useMutation({
    mutationFn: async () =>
      saveFile(origin ? name.replace(/ \(\d+ of \d+\)$/, '') : name, await (await request(original)).blob()),
  });
  function remove() {
    const stored = origin ? 'The original goes with the last of its documents.' : 'The stored original goes too.';
    if (confirm(`Delete ${name}, its facts and the decisions on them? ${stored} This cannot be undone.`))
      void deletion.mutateAsync(deleteDocument(id, name)).then(
        () => navigate('/'),
        () => undefined,
      );
  }
  return (
    <div className="heading">
      <h1 title={name}>{name}</h1>
      <button className="opener" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        More
      </button>
      <div className="whole">
        {mayWrite ? <ClassForm document={document} /> : <span className="tag">{document.class ?? 'No class'}</span>}
        <a
          href={original}
          onClick={(event) => {
            // A link cannot send the token.
            event.preventDefault();
            download.mutate();
          }}
        >
          {download.isPending ? 'Downloading…' : 'Download original'}
        </a>
        {mayWrite && <button onClick={remove}>Delete</button>}
        <Problem error={deletion.error ?? download.error} />
      </div>
    </div>
  );
}
