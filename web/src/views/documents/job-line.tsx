import { DocumentLink } from '../../components/marks.tsx';
import { useChange } from '../../graphql.ts';
import { actionsOn, changeJob, type Job, needsPassword } from './jobs.ts';
import { PasswordForm } from './password-form.tsx';

export const Failure = ({ message }: { message: string }) => (
  <span className="failed" role="alert">
    {message}
  </span>
);

function State({ job: { state, name, pagesRead, pageCount, added } }: { job: Job }) {
  if (state === 'RUNNING') return <progress aria-label={`Reading ${name}`} max={pageCount ?? 1} value={pagesRead} />;
  if (state === 'DONE') return <span className="done">{added ? 'Added' : 'Already stored'}</span>;
  return <span className="count">{{ QUEUED: 'Waiting', FAILED: 'Failed', CANCELLED: 'Cancelled' }[state]}</span>;
}

export function JobLine({ job }: { job: Job }) {
  const change = useChange();
  const error = change.error ?? job.error;
  return (
    <li>
      <span className="name">
        {job.document ? <DocumentLink document={{ ...job.document, name: job.name }} /> : job.name}
      </span>
      <State job={job} />
      {job.attempts > 1 && <span className="tag">{job.attempts} attempts</span>}
      {needsPassword(job) && !change.error ? <PasswordForm job={job} /> : error && <Failure message={error.message} />}
      <span className="actions">
        {actionsOn(job).map((action) => (
          <button
            key={action}
            aria-label={`${action} ${job.name}`}
            disabled={change.isPending}
            onClick={() => change.mutate(changeJob(action, job))}
          >
            {action}
          </button>
        ))}
      </span>
    </li>
  );
}
