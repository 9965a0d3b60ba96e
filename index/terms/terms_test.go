package terms

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

func termsOf(text string) (all []string) {
	for _, word := range Words(text) {
		all = append(all, Of(word)...)
	}
	return all
}

func TestTerms(t *testing.T) {
	for text, want := range map[string]string{
		"parseHTTPHeaders":  "pars http header parsehttphead",
		"reset_tokens":      "reset token resettoken",
		"__init__":          "init",
		"URLs utf8 404 7 x": "url utf utf8 404",
		"Größe—café":        "gross cafe",
		"cafe\u0301":        "cafe",
		"überÄnderung":      "uber anderung uberanderung",
		"請求書":               "請 請求 求 求書 書",
		"税":                 "税",
		"x税率y":              "税 税率 率",
		"データ":               "デー ータ タ",
		"a.b::Cd->ef":       "cd ef",
	} {
		if got := strings.Join(termsOf(text), " "); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

// The matcher's short cuts must not lose a term that indexing finds.
func TestMatcherAgreesWithIndexing(t *testing.T) {
	part := rapid.SampledFrom(strings.Fields("ties flies happy Filing sensibility generalization dying agreed is a X ID HTTP URLs _ __ 2 404 café cafe\u0301 É ß 請求 税 か\u3099 sky ponies relational ."))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(part, 1, 6).Draw(t, "parts"), rapid.SampledFrom([]string{"", " "}).Draw(t, "gap"))
		want := termsOf(text)
		wanted := slices.Compact(slices.Sorted(slices.Values(want)))
		var got []string
		NewVocabulary(wanted).Matcher().Each(text, func(id int32) { got = append(got, wanted[id]) })
		if !slices.Equal(got, want) {
			t.Fatalf("matched %q, indexed %q", got, want)
		}
	})
}

func TestSpellingsOfAWordShareTheirTerms(t *testing.T) {
	for _, spellings := range [][]string{
		{"résumés", "resumes", "RÉSUMÉS"},
		{"Straße", "strasse"},
		{"Łódź", "lodz"},
		{"İptal", "iptal", "ıptal"},
		{"hóa_đơn", "hoa_don"},
		{"λογαριασμός", "ΛΟΓΑΡΙΑΣΜΟΣ"},
		{"счёт", "счет"},
		{"كِتَاب", "كتاب"},
		{"ＡＰＩ", "api"},
		{"ガイド", "ｶﾞｲﾄﾞ"},
		{"결제처리"},
	} {
		want := termsOf(spellings[0])
		for _, spelling := range append(spellings, norm.NFD.String(spellings[0])) {
			if got := termsOf(spelling); !slices.Equal(got, want) {
				t.Errorf("%+q gave %q, want %q", spelling, got, want)
			}
		}
	}
}

func TestMarksThatMakeAnotherLetterStay(t *testing.T) {
	for a, b := range map[string]string{"かき": "かぎ", "कल": "कुल", "ปา": "ป่า"} {
		if slices.Equal(termsOf(a), termsOf(b)) {
			t.Errorf("%s and %s have the same terms", a, b)
		}
	}
}

func TestCounterCountsTheTermsOfEachText(t *testing.T) {
	part := rapid.SampledFrom([]string{"ties", "Filing", "HTTP", "URLs", "_", "a", "404", "7", "café", "ß", "請求", "\u0301", " ", "."})
	counter := NewCounter()
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(part).Draw(t, "parts"), "")
		counter.AddText(text)
		counts, total := counter.Take()
		var got []string
		for _, count := range counts {
			got = append(got, slices.Repeat([]string{counter.Terms[count.Term]}, int(count.Times))...)
		}
		slices.Sort(got)
		if want := slices.Sorted(slices.Values(termsOf(text))); !slices.Equal(got, want) || int(total) != len(want) {
			t.Fatalf("counted %q, %d in all; want %q", got, total, want)
		}
	})
}
