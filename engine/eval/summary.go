package eval

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ctxpan/engine/retrieve"
)

// Summary holds the measures of some outcomes. NDCG, Tokens, Pieces and Stubs are means, and the others percentages.
type Summary struct {
	Name         string  `json:"name"`
	Tasks        int     `json:"tasks"`
	Acc1         float64 `json:"acc_at_1"` // every gold file is in the top 1
	Acc5         float64 `json:"acc_at_5"`
	Recall3      float64 `json:"recall_at_3"`
	NDCG         float64 `json:"ndcg_at_10"`
	Lines        float64 `json:"lines"`        // every gold line is in the pack
	Completeness float64 `json:"completeness"` // of the definitions that the gold lines use, the share in the pack
	Answered     float64 `json:"answered"`     // some file is at 0.5 or more
	Ready        float64 `json:"ready"`        // every unit or need is in the pack
	Test         float64 `json:"test"`         // of the changes to a test file, those whose pack has some of it
	Good         float64 `json:"good"`
	ReadyIfGood  float64 `json:"ready_if_good"`
	Tokens       float64 `json:"tokens"`
	Pieces       float64 `json:"pieces"`
	Stubs        float64 `json:"stubs"`
	packed       int
}

// Summarise measures outcomes.
func Summarise(name string, outcomes []Outcome) Summary {
	s := Summary{Name: name, Tasks: len(outcomes)}
	mean := func(measure func(Outcome) (value float64, applies bool)) float64 {
		sum, count := 0.0, 0
		for _, outcome := range outcomes {
			if value, applies := measure(outcome); applies {
				sum, count = sum+float64(value), count+1
			}
		}
		return sum / float64(max(count, 1))
	}
	s.Acc1 = mean(func(o Outcome) (float64, bool) { return percent(o.Recall(1) == 1), true })
	s.Acc5 = mean(func(o Outcome) (float64, bool) { return percent(o.Recall(5) == 1), true })
	s.Recall3 = mean(func(o Outcome) (float64, bool) { return 100 * o.Recall(3), true })
	s.NDCG = mean(func(o Outcome) (float64, bool) { return o.NDCG, true })
	s.Lines = mean(func(o Outcome) (float64, bool) { return percent(o.HasLines), o.Packed })
	s.Completeness = mean(func(o Outcome) (float64, bool) { return 100 * float64(o.Held) / float64(o.Needed), o.Needed > 0 })
	s.Answered = mean(func(o Outcome) (float64, bool) { return percent(o.Relevance >= 0.5), true })
	isGood := func(o Outcome) bool { return o.Grade == string(retrieve.Good) }
	s.Ready = mean(func(o Outcome) (float64, bool) { return percent(o.Ready), o.Packed })
	s.Test = mean(func(o Outcome) (float64, bool) { return percent(o.HasTest), o.WantTest })
	s.Good = mean(func(o Outcome) (float64, bool) { return percent(isGood(o)), o.Packed })
	s.ReadyIfGood = mean(func(o Outcome) (float64, bool) { return percent(o.Ready), o.Packed && isGood(o) })
	s.Tokens = mean(func(o Outcome) (float64, bool) { return float64(o.Tokens), o.Packed })
	s.Pieces = mean(func(o Outcome) (float64, bool) { return float64(o.Pieces), o.Packed })
	s.Stubs = mean(func(o Outcome) (float64, bool) { return float64(o.Stubs), o.Packed })
	for _, outcome := range outcomes {
		if outcome.Packed {
			s.packed++
		}
	}
	return s
}

// Recall is the share of the gold files that are in the top few.
func (o Outcome) Recall(top int) float64 {
	found := 0
	for _, place := range o.Ranks {
		if place >= 1 && place <= top {
			found++
		}
	}
	return float64(found) / float64(len(o.Ranks))
}

func percent(holds bool) float64 {
	if holds {
		return 100
	}
	return 0
}

// ByLanguage summarises each language's outcomes, the commonest first, and then all of them.
func ByLanguage(outcomes []Outcome) []Summary {
	groups := map[string][]Outcome{}
	for _, outcome := range outcomes {
		groups[outcome.Language] = append(groups[outcome.Language], outcome)
	}
	var summaries []Summary
	for _, language := range slices.SortedFunc(maps.Keys(groups), func(a, b string) int { return cmp.Or(len(groups[b])-len(groups[a]), cmp.Compare(a, b)) }) {
		summaries = append(summaries, Summarise(language, groups[language]))
	}
	return append(summaries, Summarise("all", outcomes))
}

// Table lays summaries out for reading.
func Table(summaries []Summary, budget int) string {
	var table strings.Builder
	_, _ = fmt.Fprintf(&table, "%-24s %5s %6s %6s %9s %8s %12s %9s %9s\n", "", "tasks", "Acc@1", "Acc@5", "Recall@3", "NDCG@10", fmt.Sprintf("Lines@%d", budget), "complete", "answered")
	for _, s := range summaries {
		lines, complete := "-", "-"
		if s.packed > 0 {
			lines, complete = fmt.Sprintf("%.1f", s.Lines), fmt.Sprintf("%.1f", s.Completeness)
		}
		_, _ = fmt.Fprintf(&table, "%-24s %5d %6.1f %6.1f %9.1f %8.3f %12s %9s %9.1f\n", s.Name, s.Tasks, s.Acc1, s.Acc5, s.Recall3, s.NDCG, lines, complete, s.Answered)
	}
	return table.String() + packTable(summaries)
}

// packTable lays out the measures of the packs, if any were made.
func packTable(summaries []Summary) string {
	var rows strings.Builder
	for _, s := range summaries {
		if s.packed > 0 {
			_, _ = fmt.Fprintf(&rows, "%-24s %5d %6.1f %6.1f %6.1f %14.1f %7.0f %7.1f %6.2f\n", s.Name, s.packed, s.Ready, s.Test, s.Good, s.ReadyIfGood, s.Tokens, s.Pieces, s.Stubs)
		}
	}
	if rows.Len() == 0 {
		return ""
	}
	return fmt.Sprintf("\n%-24s %5s %6s %6s %6s %14s %7s %7s %6s\n", "", "packs", "Ready", "Test", "good", "Ready if good", "tokens", "pieces", "stubs") + rows.String()
}
