package enginetest

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"ctxpan/engine/rank"
	"ctxpan/engine/retrieve"
)

// testdata/ranking.tsv pairs tasks on the shop with the file that must come first, or "-" where none may reach 0.5.
func TestGoldenRanking(t *testing.T) {
	p := newShop(t)
	golden, err := os.ReadFile("../../testdata/ranking.tsv")
	p.check(err)
	for line := range strings.Lines(string(golden)) {
		want, task, _ := strings.Cut(strings.TrimSpace(line), "\t")
		got := "-"
		result := p.search(task)
		if len(result.Files) > 0 && result.Files[0].Relevance >= rank.Medium {
			got = result.Files[0].Path
		}
		if got != want {
			t.Errorf("%q gave %s, want %s; all: %v", task, got, want, paths(result.Files))
		}
	}
}

func TestSignalsAddUpToTheScore(t *testing.T) {
	result := newShop(t).search("password reset emails never arrive")
	for _, file := range result.Files {
		sum := 0.0
		for _, signal := range file.Signals {
			sum += signal.Points
		}
		if math.Abs(sum-file.Score) > 0.02 || len(file.Reasons) == 0 {
			t.Errorf("%s: signals add to %.3f, score %.3f, reasons %q", file.Path, sum, file.Score, file.Reasons)
		}
	}
	if len(result.Files[0].Signals) < 5 {
		t.Errorf("the first file has only %v", result.Files[0].Signals)
	}
}

func TestLaterCyclesFetchWhatStrongCodeUses(t *testing.T) {
	p := newShop(t)
	request := retrieve.Request{Task: "shipping cost is wrong in Total", Cycles: 1}
	first := p.pack(request, roomy)
	if !slices.ContainsFunc(first.Cycles[0].Gaps, func(gap retrieve.Gap) bool { return gap.Subject == "ApplyDiscount" && gap.Path == "cart/cart.go" }) {
		t.Fatalf("no gap for ApplyDiscount in %+v", first.Cycles[0].Gaps)
	}
	request.Cycles = 3
	later := p.pack(request, roomy)
	second := later.Cycles[1]
	if !slices.Contains(second.Learned, "ApplyDiscount") || !slices.ContainsFunc(second.Closed, func(gap retrieve.Gap) bool { return gap.Subject == "ApplyDiscount" }) {
		t.Errorf("the second cycle learned %v and closed %v", second.Learned, second.Closed)
	}
	const signature = "func ApplyDiscount("
	if strings.Contains(first.Pack.Text, signature) || !strings.Contains(later.Pack.Text, signature) {
		t.Errorf("one cycle packed\n%s\nand three\n%s", first.Pack.Text, later.Pack.Text)
	}
	request.DroppedTerms = []string{"ApplyDiscount"}
	for _, cycle := range p.pack(request, roomy).Cycles {
		if slices.Contains(cycle.Learned, "ApplyDiscount") {
			t.Error("a dropped term was learned")
		}
	}
}

func TestMisspellingsAreShownAsRefinements(t *testing.T) {
	p := newShop(t)
	for task, want := range map[string]string{
		"pasword attempts":       "pasword → password",
		"ApplyDiscuont":          "ApplyDiscuont → ApplyDiscount",
		"revenue by mounth":      "mounth → month",
		"customer credentails":   "credentails → credentials",
		"RenderTemplte is wrong": "RenderTemplte → RenderTemplate",
	} {
		refinements := p.search(task).Cycles[0].Refinements
		if !slices.ContainsFunc(refinements, func(r retrieve.Refinement) bool { return r.String() == want }) {
			t.Errorf("%q gave %v, want %s", task, refinements, want)
		}
	}
}

func TestAFileThatOnlyTheThesaurusFindsIsListed(t *testing.T) {
	p := newProject(t)
	for i := range 120 {
		p.write(fmt.Sprintf("parcel%d.go", i), "package shop\n\n"+strings.Repeat(fmt.Sprintf("func weighParcel%d(crate Crate) int { return crate.weight }\n", i), 60))
	}
	p.write("store.go", "package shop\n\nfunc searchCredential(name string) string { return name }\n")
	p.commit("Open the shop")
	result, err := p.open().Search(t.Context(), retrieve.Request{Task: "fix signin"})
	p.check(err)
	if result.Fallback || !slices.Equal(paths(result.Files), []string{"store.go"}) || result.Files[0].Relevance < rank.Low {
		t.Errorf("got %+v, fallback %t", result.Files, result.Fallback)
	}
}

func TestUncommittedChangesLeadAReview(t *testing.T) {
	p := newShop(t)
	p.write("web/money.ts", "export const formatPrice = (cents: number) => `${cents}c`;\n")
	if result := p.search("review my changes"); !result.Found() || result.Files[0].Path != "web/money.ts" {
		t.Errorf("got %v, fallback %t", paths(result.Files), result.Fallback)
	}
}

func TestRolesChangeWhereTheSearchStarts(t *testing.T) {
	p := newShop(t)
	for role, want := range map[string]string{"developer": "cart/discount.go", "qa": "cart/discount_test.go"} {
		if got := p.pack(retrieve.Request{Task: "discount for SPRING", Role: role}, roomy).Files[0].Path; got != want {
			t.Errorf("%s: got %s, want %s", role, got, want)
		}
	}
}

func TestAnyEditInvalidatesTheQueryCache(t *testing.T) {
	p := newShop(t)
	const task = "coupon discount"
	first, again := p.search(task), p.search(task)
	if first.Cached || !again.Cached || first.Output("json", true) != again.Output("json", true) {
		t.Errorf("cached: first %t, again %t", first.Cached, again.Cached)
	}
	p.write("docs/install.md", "# Install\n")
	if p.search(task).Cached {
		t.Error("an answer from before the edit was used")
	}
}

func TestASecretFromAFileIsHiddenInTheTaskToo(t *testing.T) {
	p := newShop(t)
	p.write("auth/staging.py", "def staging_login():\n    password = \"Tr0ub4dor-3\"\n")
	if text := p.search("staging login with Tr0ub4dor-3 fails").Pack.Text; strings.Contains(text, "Tr0ub4dor") || !strings.Contains(text, "staging_login") {
		t.Error(text)
	}
}

func TestAPastedTaskReadsAsATypedOne(t *testing.T) {
	p := newShop(t)
	want := p.search("the coupon discount fails").Pack.Text
	if got := p.search("\x1b[31mthe coupon\x1b[0m\u00a0discount\u00a0fails\r\n").Pack.Text; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
