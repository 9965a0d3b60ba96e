package guard

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestThePrefilterPassesEveryMatch(t *testing.T) {
	for _, r := range loadRules().Rules {
		expression := r.Regex.compiled()
		matches := rapid.StringMatching(expression.String())
		for seed := range 3 {
			if match := matches.Example(seed); !r.Regex.prefilter().mayMatch(match) {
				t.Errorf("%s would pass over %q", r.ID, match)
			}
		}
	}
}

func TestTheGenericRuleRunsOnEveryAssignment(t *testing.T) {
	assignments := rapid.StringMatching(`(api|Token|password)[ \w.-]{0,20}[ \n'"]{0,3}(=|>|:=|\|\||:|=>|\?=|,)[\x60'" \n=]{0,5}([a-zA-Z]{5}[\w.-]{5,140}\d|[a-z][a-zA-Z0-9+/]{11,300}={0,3})[ ;"]?`)
	generic, secrets := loadRules().Rules[slices.IndexFunc(loadRules().Rules, func(r *rule) bool { return r.ID == genericRule })], 0
	for seed := range 1000 {
		assignment := assignments.Example(seed)
		generic.find(assignment, func(int, string) {
			secrets++
			if assignmentAt(assignment, 0).end == 0 {
				t.Errorf("it would pass over %q", assignment)
			}
		})
	}
	if secrets < 50 {
		t.Errorf("only %d of the assignments hold a secret", secrets)
	}
}

func TestDistantRulesMatchOnlyHexRuns(t *testing.T) {
	for _, r := range loadRules().distant {
		matches := rapid.StringMatching(r.Regex.compiled().String())
		for seed := range 50 {
			if match := matches.Example(seed); !hasHexRun(match) {
				t.Errorf("%s would pass over %q", r.ID, match)
			}
		}
	}
	if hasHexRun("reverse('admin:index') + 0123456789abcd") {
		t.Error("14 digits were taken for a run")
	}
}
