package hook

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"
)

func TestAStepThatPanicsOrHangsIsGivenUp(t *testing.T) {
	h := Hook{Started: time.Now()}
	if err := h.withDeadline(t.Context(), 25_000, func(context.Context) error { panic("oh no") }); err == nil || !strings.Contains(err.Error(), "oh no") {
		t.Errorf("got %v", err)
	}
	if err := h.withDeadline(t.Context(), 100, func(context.Context) error { <-t.Context().Done(); return nil }); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
