import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { scrollToTopOnLinks } from './address.ts';
import { App } from './app.tsx';
import './styles/base.css';
import './styles/lists.css';
import './styles/parts.css';
import './styles/document.css';
import './styles/review.css';
import './styles/search.css';
import './styles/entity.css';
import './styles/patent.css';
import './styles/connections.css';

// The server may be on this machine, so requests are made offline too. A refused one is not retried.
const client = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
});

scrollToTopOnLinks();
createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <QueryClientProvider client={client}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
