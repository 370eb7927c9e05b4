export function Logo() {
  return (
    <span className="inline-flex items-center gap-2 text-base font-semibold tracking-tight">
      <svg viewBox="2 3 20 17" className="h-5 w-6" aria-hidden="true">
        <path
          d="M3 9h18M9 4.5V9M4.5 9v5M16.5 9v3"
          fill="none"
          stroke="currentColor"
          strokeWidth="1.6"
          strokeLinecap="round"
        />
        <path d="M14.7 12.5h3.6l1.5 6h-6.6z" className="fill-brass" />
      </svg>
      Steelyard
    </span>
  );
}
