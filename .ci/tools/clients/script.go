package main

import (
	"errors"
	"fmt"
	"strings"
)

const (
	prompt     = "Before the marmalade release, find out why password reset emails never arrive."
	lastWord   = "The nightingale queue drops them."
	storedLine = "panic: the shop is closed"

	keyVariable, key = "SHOP_LLM_KEY", "open-sesame"
)

// step is a call that the model makes, and what its answer must have or, after a "!", must not.
type step struct {
	tool, arguments string
	wants           []string
}

var script = []step{
	{"get_pack", `{"task": "password reset emails never arrive"}`, []string{"func (r *Resets) Request", "grade: ", "!legacy/"}},
	{"uses", `{"name": "IssueToken"}`, []string{"auth/token.go:", "auth/reset.go:", "!legacy/"}},
	{"refine", `{"pins": ["cart/discount.go"]}`, []string{"func ApplyDiscount", "auth/reset.go", "!func (r *Resets) Request"}},
	{"inspect_output", `{"id": "last"}`, []string{storedLine}},
	{"check_context", `{"task": "monthly revenue is wrong"}`, []string{"judged by: the LLM"}},
	{"write_output", `{"content": "a note"}`, []string{"a note"}},
}

func expect(text string, wants ...string) (err error) {
	for _, want := range wants {
		if part, isNegated := strings.CutPrefix(want, "!"); strings.Contains(text, part) == isNegated {
			err = errors.Join(err, fmt.Errorf("want %q", want))
		}
	}
	if err != nil {
		return fmt.Errorf("%w in:\n%s", err, text)
	}
	return nil
}
