// The interface's own words. Those of the world and of the explanations come from the server.

/** @param {number} count */
const moves = (count) => `${count} ${count === 1 ? "move" : "moves"}`;

export const TEXT = {
  stages: ["Welcome", "Practise", "Learn", "Describe", "Compare", "Steer", "Done"],
  progress: "Progress",
  /** @param {Step} step */
  position: (step) =>
    `${step.tasks > 1 && step.task_number ? `Part ${step.task_number} of ${step.tasks} · ` : ""}` +
    `Step ${step.index + 1} of ${step.total}`,
  reconnecting: "We can’t reach the server just now. Please keep this page open: we’ll keep trying.",
  failed: "Something went wrong. Please reload the page; your earlier answers are saved.",
  continue: "Continue",
  legend: "What the pictures mean",
  reminder: "Look at the explanation again",
  map: "Map",
  /** @param {number} count */
  movesLeft: (count) => `${moves(count)} left`,

  returning: {
    title: "Welcome back",
    lead: "This study has already been started in this browser.",
    resume: "Continue where I left off",
    restart: "That wasn’t me: start afresh",
  },
  elsewhere: {
    title: "This step is open in another tab",
    lead: "Please go on there, or bring it back here.",
    button: "Go on here",
  },
  consent: {
    title: "Before you begin",
    agree: "I have read this and agree to take part.",
    missing: "To take part, please tick the box.",
    button: "Begin",
    decline: "I don’t want to take part",
    declinedTitle: "That’s fine",
    declined: "Nothing has been recorded. You can close this page.",
  },
  end: { title: "Thank you!", lead: "All your answers have been saved. You can close this page." },

  player: { play: "Play", pause: "Pause", back: "Step back", forward: "Step forward", replay: "Replay" },
  steering: {
    controls: "Controls",
    hint: "Use these buttons or your keyboard.",
    /** @type {(label: string, key: string) => string} */
    withKey: (label, key) => `${label} (${key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key})`,
    waiting: "Waiting for the connection. Your moves are kept.",
    undo: "Undo",
    restart: "Start over",
    finished: "The route is complete. You can still change it.",
    missing: "Please finish the route first.",
  },
  flying: {
    /** @param {string} idle */
    hint: (idle) => `Hold a key or a button. With none held, the move is “${idle}”.`,
    start: "Start",
    resume: "Resume",
    again: "Try again",
    loading: "Getting ready…",
    /** @type {(attempt: number, attempts: number | null) => string} */
    ready: (attempt, attempts) => `${attempts ? `Attempt ${attempt} of ${attempts}. ` : ""}Press Start or a control.`,
    flying: "",
    network: "Paused: waiting for the connection.",
    away: "Paused. Press Resume or a control to go on.",
    /** @param {number | null} left */
    over: (left) => {
      if (left === null) return "That attempt is over. Practise as often as you like.";
      return left ? `Send this attempt, or replace it with another (${left} left).` : "That was your last attempt.";
    },
    missing: "Please finish an attempt first.",
  },
  rover: {
    picture: "A rover crossing rocky ground",
    steady: "Steady the rover",
    key: "or press Space",
    danger: "It’s tipping!",
    hit: "✓ Steadied",
    miss: "✗ Too late",
    falseAlarm: "It was not in danger",
  },
  roverPractice: {
    title: "Keep an eye on the rover",
    lead: "On the next page, this rover will drive beside what you are learning. Practise watching it first.",
    rules: [
      "It rolls safely over some rocks. Leave it alone then.",
      "On others it tips back, and a warning sign appears. Steady it as fast as you can.",
    ],
    /** @param {number} seconds */
    start: (seconds) => `Start the practice (${seconds} s)`,
    running: "Watch the rover…",
    over: "The practice is over. The rover starts again as soon as you go on.",
    button: "Go on",
  },
  blocks: {
    gains: "Gains points",
    loses: "Loses points",
    table: "Points from here on, for each move",
    chosen: "Its choice",
    total: "Total",
  },
  pager: {
    previous: "Previous",
    next: "Next",
    /** @type {(noun: string, page: number, pages: number) => string} */
    position: (noun, page, pages) => `${noun} ${page} of ${pages}`,
  },
};

/**
 * The words of the steps that speak of the agent.
 * @param {Step} step
 */
export function wordsFor({ world: { agent }, number, of }) {
  return {
    introduction: {
      title: `Meet the ${agent}`,
      lead:
        `The ${agent} gains points for some things and loses points for others, and some make no difference. ` +
        "It always takes the route that earns it the most. Your job is to work out what it cares about.",
      rules: "How it moves",
    },
    practice: {
      title: "Try the controls",
      lead: `Steer the ${agent} any way you like, until it feels easy. This is only practice, and it is not scored.`,
    },
    explanation: {
      button: "Go to the questions",
      warning: "Take your time: you can’t come back to this page.",
      /** @param {number} seconds */
      limited: (seconds) => `You have ${seconds} seconds, and you can’t come back to this page.`,
      /** @param {number} seconds */
      tooSoon: (seconds) => `Please stay on this page for at least ${seconds} seconds.`,
      /** @param {number} seconds */
      opensIn: (seconds) => `You can go on in ${seconds} s`,
      /** @param {number} seconds */
      closesIn: (seconds) => `${seconds} s left`,
    },
    freeResponse: {
      title: `What does the ${agent} care about?`,
      lead: "Answer in your own words. If you aren’t sure, give your best guess.",
      label: "What does it go for, what does it avoid, and which of these matter most?",
      missing: "Please write a few words. “I don’t know” is fine too.",
      /** @type {(used: number, limit: number) => string} */
      length: (used, limit) => `${used.toLocaleString("en")} of ${limit.toLocaleString("en")} characters`,
    },
    featureSelection: {
      title: `Which of these matter to the ${agent}?`,
      lead:
        "Tick everything that you think gains or loses it points, then say how many. " +
        "Some of these make no difference. If you aren’t sure, give your best guess.",
      direction: `The ${agent}…`,
      /** @type {(unit: string) => string} */
      amount: (unit) => `How many points, ${unit}?`,
      nothing: "None of these matter",
      missing: "Please tick at least one thing, or “None of these matter”.",
      /** @type {(label: string) => string} */
      incomplete: (label) => `For “${label}”, please choose “gains” or “loses”, and how many points.`,
    },
    preference: {
      title: `Which route would the ${agent} prefer?`,
      count: `Pair ${number} of ${of}`,
      lead: `Pick the one that earns the ${agent} more points. If you aren’t sure, give your best guess.`,
      routes: ["Route A", "Route B"],
      missing: "Please pick one of the two routes.",
    },
    demonstration: {
      title: `Take the ${agent}’s best route`,
      count: `Map ${number} of ${of}`,
      lead: `Steer the ${agent} along the route that you think earns it the most points.`,
      button: "Send this route",
    },
  };
}
