package intent

import (
	"testing"

	"ctxpan/engine/task"
)

func TestClassify(t *testing.T) {
	for want, prompts := range map[Name][]string{
		Explain:  {"how are routes registered", "explain the error handling", "radix tree matching", "why does the cache use two levels"},
		BugFix:   {"fix login", "password reset emails never arrive", "why does the upload fail", "TypeError when saving a form", "TestCase crashes on teardown", "parser: reject empty names", "fix: add a guard", "feeds are retried too early"},
		Refactor: {"refactor the parser", "rename Sender to Mailer", "please clean up the cart code"},
		Generate: {"add a wish list", "implement password reset flow", "support YAML settings", "[cart] print the total", "show the delay on the edit page", "deliveries should be retried"},
		Test:     {"write tests for the cart", "fix the flaky upload test", "fix the upload test", "add unit tests for Total"},
		Plan:     {"plan the move to Postgres", "how should we split the monolith"},
		Review:   {"review my changes", "audit the session handling"},
	} {
		for _, prompt := range prompts {
			if got := Classify(task.Parse(prompt, nil, nil)); got.Name != want || got.Confidence <= 0 || got.Confidence > 1 {
				t.Errorf("%q is %v, want %s", prompt, got, want)
			}
		}
	}
}

func TestRoute(t *testing.T) {
	for prompt, want := range map[string]Depth{
		"thanks, go on": NoRetrieval, "": NoRetrieval, "ResetToken": LookUp, "auth/reset.go": LookUp, "why is login slow": FullLoop,
	} {
		if got := Route(prompt); got != want {
			t.Errorf("%q: got %s, want %s", prompt, got, want)
		}
	}
}
