package rank

import (
	"slices"
	"testing"

	"ctxpan/index"
	"ctxpan/index/kind"
)

func TestRelevanceFollowsShareAndBelief(t *testing.T) {
	for _, c := range []struct {
		share  float32
		belief float64
		band   string
	}{
		{0.9, 1, "high"}, {0.22, 1, "high"}, {0.2, 1, "medium"}, {0.025, 1, "medium"}, {0.02, 1, "low"}, {0.001, 1, "none"},
		{1, 0.49, "low"}, {1, 0.05, "low"}, {1, 0.001, "none"},
	} {
		if got := relevance(c.share, c.belief); Band(got) != c.band {
			t.Errorf("share %g at belief %g gave %g, want the %s band", c.share, c.belief, got, c.band)
		}
	}
}

func TestTopBreaksTiesByPath(t *testing.T) {
	scores := column{1, 5, 3, 5, 9}
	if got := scores.top(3, func(id index.ID) bool { return id != 4 }); !slices.Equal(got, []index.ID{1, 3, 2}) {
		t.Errorf("got %v", got)
	}
}

func TestFeedbackDoesNotLiftANeighbourAboveTheLeader(t *testing.T) {
	weights := slices.Repeat([]float32{1}, len(fileRows))
	leader := &Candidate{Score: 5, Signals: make([]float32, len(fileRows))}
	neighbour := &Candidate{Score: 6, Signals: make([]float32, len(fileRows))}
	neighbour.Signals[leadUses] = 2
	keepLeader([]*Candidate{neighbour, leader}, weights)
	if leader.Score <= neighbour.Score || leader.Score != 5+leader.Signals[keepsLead] {
		t.Errorf("the leader has %g and its neighbour %g", leader.Score, neighbour.Score)
	}
}

func TestATestAndItsSubjectShareACore(t *testing.T) {
	for stem, want := range map[string]string{"test_cart": "cart", "cart_test": "cart", "CartTests": "Cart", "cart.spec": "cart", "unit-cart": "cart"} {
		if got := coreOf(stem, kind.Test); got != want {
			t.Errorf("%s gave %q, want %q", stem, got, want)
		}
	}
	if got := coreOf("contest", kind.Source); got != "contest" {
		t.Errorf("a source file lost part of its name: %q", got)
	}
}
