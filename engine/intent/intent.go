// Package intent works out what a task is for, who is asking, and which kinds of file it is about.
package intent

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ctxpan/engine/task"
	"ctxpan/index/text"
)

// Name is an intent.
type Name string

// The intents.
const (
	Explain  Name = "explain"
	BugFix   Name = "bug_fix"
	Refactor Name = "refactor"
	Generate Name = "generate"
	Test     Name = "test"
	Plan     Name = "plan"
	Review   Name = "review"
)

// Names lists the intents. A tie between two goes to the earlier.
var Names = []Name{Test, BugFix, Refactor, Review, Plan, Generate, Explain}

// Intent is a guess with its confidence, from 0 to 1.
type Intent struct {
	Name       Name    `json:"name"`
	Confidence float64 `json:"confidence"`
}

// guessed is the confidence in an intent for which the wording has no cue.
const guessed = 0.3

// IsGuess reports whether nothing in the wording pointed to the intent.
func (i Intent) IsGuess() bool { return i.Confidence <= guessed }

// ParseName checks an intent that the user gave.
func ParseName(s string) (Name, error) {
	name := Name(strings.ReplaceAll(strings.ToLower(s), "-", "_"))
	if !slices.Contains(Names, name) {
		return "", fmt.Errorf("unknown intent %q: use explain, bug_fix, refactor, generate, test, plan or review", s)
	}
	return name, nil
}

// cues are phrases, with "_" for a space and a closing "*" for any ending.
type cues string

// An opening cue starts the headline, as an order or a question does. The others may stand anywhere.
var evidence = map[Name]struct{ opening, anywhere cues }{
	Explain: {
		"how what where which explain describe show summarize summarise walk find who when_is when_does does is why_is why_do*",
		"explain* understand* overview",
	},
	BugFix: {
		"fix* debug* bug repair resolve investigate diagnose troubleshoot avoid prevent ensure handle reject correct guard_against stop restore preserve silence suppress don_t do_not never",
		"bug fix fails failed failing crash* broken breaks panics wrong* incorrect* regression traceback segfault hangs leak* deadlock* unexpected* " +
			"doesn_t does_not don_t do_not isn_t is_not are_not can_t cannot won_t not_work* never raises throws error_when error_in error_on error_with " +
			"too_early too_late too_often too_many too_slow too_long too_soon twice loses drops missing ignored ignores inconsistent* misleading stuck unable typeerror valueerror attributeerror keyerror indexerror nullpointerexception",
	},
	Refactor: {
		"refactor* rename extract simplify clean* move split merge deduplicate reorganize reorganise restructure replace migrate remove deprecate optimize optimise speed_up tidy " +
			"drop delete inline reuse prefer convert rewrite switch_to reduce chore perf",
		"refactor* clean_up cleanup duplicated",
	},
	Generate: {
		"add implement create write build generate support allow make introduce provide enable feature feat update improve change use set bump upgrade document " +
			"raise throw return print emit warn expose surface register check validate verify enforce require accept skip ignore apply treat detect " +
			"disable increase limit adjust tweak extend include keep always only let teach clarify",
		"should feature_request would_be_nice would_be_useful would_be_great add_support should_support new_feature",
	},
	Test: {
		"test_that test_the test_for tests_for cover add_a_test_that",
		"flaky unit_test* integration_test* regression_test* e2e_test* test_coverage failing_test* tests_for test_for tests_of " +
			"add_test add_tests write_test* add_a_test_case write_a_test the_tests",
	},
	Plan: {
		"plan design propose outline how_should how_would how_could should_we what_would estimate",
		"roadmap trade_offs tradeoffs migration_plan a_plan",
	},
	Review: {
		"review audit critique check_my check_the look_over",
		"code_review my_changes this_pr this_diff pull_request",
	},
}

// Classify guesses a task's intent from its wording. The headline counts far more than the rest.
func Classify(t *task.Task) Intent {
	headline, prose := normalise(t.Headline), normalise(t.Prose)
	for _, courtesy := range []string{" please", " can you", " could you", " help me", " let s"} {
		headline = strings.TrimPrefix(headline, courtesy)
	}
	opening := withoutScope(t.Headline, headline)
	best, bestScore, sum := Explain, 0.0, 0.0
	for _, name := range Names {
		cue := evidence[name]
		score := float64(3*math.Min(float64(cue.anywhere.count(headline)), 1.2)) + float64(0.5*math.Min(float64(cue.anywhere.count(prose)), 3))
		if cue.opening.start(opening) {
			score += 4
		}
		if name == Generate && showsOnScreen(opening) {
			score += 8
		}
		if name == Test && endsInTest(headline) {
			score += 3
		}
		if name == Test && score >= 3 || name == Plan && score >= 4 {
			score += 5 // "fix the flaky test" is about tests, and "how should we" is no question about today's code
		}
		if name == Explain && cues("why").start(headline) && evidence[BugFix].anywhere.count(headline)+cues("fail").count(headline) > 0 {
			best, bestScore, score = BugFix, bestScore+4, 0
		}
		sum += score
		if score > bestScore {
			best, bestScore = name, score
		}
	}
	if bestScore == 0 {
		if t.Long {
			best = BugFix
		}
		return Intent{best, guessed}
	}
	confidence := math.Max(0.35, math.Min(bestScore/(sum+0.7), 0.95))
	return Intent{best, math.Round(confidence*100) / 100}
}

var scopePrefix = text.Pattern(`^(?:\[[^\]]{1,30}\]|[\w./(),*-]{1,40}:) +`)

// withoutScope returns where the order starts. In "parser: reject empty names" that is after the scope, but "fix: ..." is itself the order.
func withoutScope(written, normalised string) string {
	for _, cue := range evidence {
		if cue.opening.start(normalised) {
			return normalised
		}
	}
	if prefix := scopePrefix().FindString(written); prefix != "" {
		return normalise(written[len(prefix):])
	}
	return normalised
}

// showsOnScreen tells "show the delay on the settings page" from "show me the settings page".
func showsOnScreen(opening string) bool {
	const screens cues = "page screen dialog menu form header footer sidebar toolbar table list card ui output"
	return cues("show display").start(opening) && !cues("show_me show_how show_where show_what show_all").start(opening) &&
		cues("on_the in_the next_to").count(opening) > 0 && screens.count(opening) > 0
}

// endsInTest finds orders such as "fix the upload test".
func endsInTest(headline string) bool {
	return cues("fix add write update repair extend").start(headline) && (strings.HasSuffix(headline, " test ") || strings.HasSuffix(headline, " tests "))
}

// normalise gives the words of s in lower case, with one space around each.
func normalise(s string) string {
	words := strings.FieldsFunc(strings.ToLower(s), func(r rune) bool {
		return r < 0x80 && r != '_' && (r < 'a' || r > 'z') && (r < '0' || r > '9') || r == '’'
	})
	return " " + strings.Join(words, " ") + " "
}

func (c cues) each(visit func(phrase string)) {
	for cue := range strings.FieldsSeq(string(c)) {
		visit(strings.TrimSuffix(" "+strings.ReplaceAll(cue, "_", " ")+" ", "* "))
	}
}

func (c cues) count(normalised string) (n int) {
	c.each(func(phrase string) {
		if strings.Contains(normalised, phrase) {
			n++
		}
	})
	return n
}

func (c cues) start(normalised string) (starts bool) {
	c.each(func(phrase string) { starts = starts || strings.HasPrefix(normalised, phrase) })
	return starts
}
