import { useMutation } from '@tanstack/react-query';
import type { FormEvent } from 'react';
import { useAddress, useTitle } from '../address.ts';
import { Problem } from '../components/states.tsx';
import { changeToken, request } from '../server.ts';

const TEST_REQUEST = {
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: '{"query": "{ __typename }"}',
};

export function SignInView() {
  useTitle('Sign in');
  const [address] = useAddress();
  const signIn = useMutation({
    mutationFn: (token: string) => request('/graphql', TEST_REQUEST, token),
    onSuccess: (_, token) => changeToken(token, address.get('then') === 'graphiql' ? '/graphiql' : undefined),
  });
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    signIn.mutate(String(new FormData(event.currentTarget).get('token')).trim());
  }
  return (
    <main className="page sign-in">
      <h1>Sign in</h1>
      <p>This server needs an access token. The browser keeps it until you sign out.</p>
      <form className="value-form" method="post" onSubmit={submit}>
        <input
          type="password"
          name="token"
          aria-label="Access token"
          autoComplete="current-password"
          pattern="\s*[!-~]+\s*"
          required
          autoFocus
        />
        <button className="primary" disabled={signIn.isPending}>
          Sign in
        </button>
      </form>
      <Problem error={signIn.error} />
    </main>
  );
}
