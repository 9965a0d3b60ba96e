package agent

import (
	"fmt"
	"slices"
	"strings"

	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
	"ctxpan/index/text"
)

// Verdict says how far a result can be trusted, what it lacks, and how to get that.
type Verdict struct {
	Unmet       []pack.Tally
	IsExhausted bool // the needs were asked for, and nothing came

	result *retrieve.Result
}

// VerdictOn judges a pack or a search.
func VerdictOn(result *retrieve.Result) Verdict {
	return Verdict{Unmet: slices.DeleteFunc(slices.Clone(result.Needs), pack.Tally.IsMet), result: result}
}

func (v Verdict) String() string {
	var out strings.Builder
	list := func(label string, items ...string) {
		for _, item := range items[:min(len(items), shownOfKind)] {
			out.WriteString(remark(label, item))
		}
	}
	result := v.result
	_, _ = fmt.Fprintf(&out, "grade: %s\nintent: %s\n", result.Grade, result.Intent.Name)
	list("note", result.Notices...)
	if !result.Found() {
		list("note", "nothing relevant was found; other words, an identifier or a pin may find it")
	}
	if p := result.Pack; p != nil && len(p.Files)+len(p.Dropped) > 0 {
		_, _ = fmt.Fprintf(&out, "tokens: %d of %d\n", p.Tokens, p.Budget)
		list("note", p.Notes...)
		list("not included", p.Dropped...)
	}
	if p := result.Pack; p != nil && p.FollowUp != nil && len(p.FollowUp.LeftOut) > 0 {
		list("note", `lines that you were sent before are left out; refine {"full": true} gives everything again`)
	}
	list("gap", result.GapTexts()[len(v.Unmet):]...)
	for _, need := range v.Unmet {
		list("unmet", need.String())
	}
	list("next", v.nextCalls()...)
	return out.String()
}

// nextCalls words the calls that would meet the unmet needs.
func (v Verdict) nextCalls() (calls []string) {
	isDiffs := func(need pack.Tally) bool { return need.ID == pack.DiffsNeed } // they have no places, and take what room there is
	if p := v.result.Pack; p != nil && slices.ContainsFunc(v.Unmet, isDiffs) {
		calls = append(calls, fmt.Sprintf(`refine {"budget": %d} gives more of the diffs`, 2*p.Budget))
	} else if len(v.Unmet) > 0 && !v.IsExhausted {
		calls = append(calls, `refine {"needs": true} gives the missing lines`)
	}
	for _, need := range v.Unmet {
		if name, isUses := usedName(need); isUses {
			calls = append(calls, fmt.Sprintf(`uses {"name": %q} lists them all, a line each`, name))
		}
	}
	return calls
}

// usedName returns the name whose uses a need is for, if it has several.
func usedName(need pack.Tally) (name string, isUses bool) {
	return need.UsesOf, need.UsesOf != "" && need.Of > 1
}

// Listing writes the files of a search, and only names those whose places are among listed. It returns listed with the new ones.
func Listing(files []retrieve.File, listed []string) (string, []string) {
	var out strings.Builder
	listed = slices.Clone(listed)
	for _, file := range files {
		var spans []string
		for _, lines := range file.Best[:min(len(file.Best), shownOfKind)] {
			spans = append(spans, pack.Span(lines))
		}
		where := strings.TrimSuffix(file.Path+":"+strings.Join(spans, ","), ":")
		line := fmt.Sprintf("%.2f %s · %s", file.Relevance, where, strings.Join(file.Reasons, "; "))
		if slices.Contains(listed, where) {
			line = fmt.Sprintf("%.2f %s · as before", file.Relevance, file.Path)
		} else {
			listed = append(listed, where)
		}
		out.WriteString(text.VisibleLine(line) + "\n")
	}
	return out.String(), listed
}
