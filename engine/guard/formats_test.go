package guard

import (
	"encoding/base64"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"ctxpan/index/text"
)

// maker makes up secrets. Half of its passwords are of the kinds that people choose, and half are random.
type maker struct{ *rand.Rand }

func (m maker) pick(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m maker) random(alphabet string, shortest, longest int) string {
	value := make([]byte, shortest+m.IntN(longest-shortest+1))
	for i := range value {
		value[i] = alphabet[m.IntN(len(alphabet))]
	}
	return string(value)
}

func (m maker) word() string {
	return m.pick("marigold", "welcome", "dragon", "winter", "falcon", "orchard", "monkey", "letmein", "sunshine", "qwerty", "harbour", "pumpkin")
}

func (m maker) human(signs string) string {
	word, number, sign := m.word(), m.pick("7", "42", "99", "123", "2024", "2019"), m.random(signs, 1, 1)
	capital := strings.ToUpper(word[:1]) + word[1:]
	leet := strings.NewReplacer("o", "0", "e", "3", "i", "1", "a", "4").Replace(capital)
	return m.pick(word+number, capital+number+sign, capital+"."+m.word()+"99", word+"_db_"+number, leet+sign, capital+sign+number, word+"-"+m.word()+"-"+m.word())
}

// fill returns a value for a mark of the test data.
func (m maker) fill(mark string) string {
	const alphanumeric = letters + digits
	isHuman := m.IntN(2) == 0
	switch {
	case mark == "token":
		return m.pick(m.random(alphanumeric, 20, 48), m.random("0123456789abcdef", 32, 64), m.random(alphanumeric+"-_", 43, 43),
			base64.StdEncoding.EncodeToString([]byte(m.random(alphanumeric+"\x00\x80\xfb\xff\xfe", 24, 32))))
	case mark == "hex":
		return m.random("0123456789abcdef", 32, 32)
	case mark == "base64":
		return base64.StdEncoding.EncodeToString([]byte(m.fill("word")))
	case mark == "login":
		return base64.StdEncoding.EncodeToString([]byte("app:" + m.fill("word")))
	case mark == "password" && isHuman: // stands where any sign may
		return m.human("!@#$%&*?")
	case mark == "password":
		return m.random(alphanumeric, 1, 1) + m.random(alphanumeric+"!@#$%^&*()-_=+?.", 11, 31)
	case mark == "word" && m.IntN(3) == 0: // as "safe", but it stands where even a plain word is to be hidden
		return m.word()
	case isHuman: // needs no quotes in a shell, an address or XML
		return m.human("!_+")
	}
	return m.random(alphanumeric, 12, 32)
}

var (
	markPattern      = regexp.MustCompile(`‹(\w+)›`)
	redactionPattern = regexp.MustCompile(`\[REDACTED [\w-]+\]`)
	hiddenPattern    = regexp.MustCompile(`«[^»]*»`)
)

// measure fills the marks of some formats in several rounds. It counts the values of which no four characters in a row are left.
// A line without a mark must stay as it is.
func measure(t *testing.T, name string, rounds int) (hidden, total int) {
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	m := maker{rand.New(rand.NewPCG(1, 2))}
	for range rounds {
		for _, file := range archive.Files {
			_, path, _ := strings.Cut(file.Name, ":")
			templates := strings.Split(string(file.Data), "\n")
			filled, values := make([]string, len(templates)), make([][]string, len(templates))
			for i, template := range templates {
				filled[i] = markPattern.ReplaceAllStringFunc(template, func(mark string) string {
					values[i] = append(values[i], m.fill(strings.Trim(mark, "‹›")))
					return values[i][len(values[i])-1]
				})
			}
			lines := text.NewLines(strings.Join(filled, "\n"))
			for i := range lines.Count() { // each line alone, so that none is hidden only for repeating another
				got, _ := RedactLines(strings.TrimSpace(path), lines, text.Range{Start: i + 1, End: i + 1})
				if values[i] == nil && got != filled[i]+"\n" {
					t.Errorf("%s: %q became %q", file.Name, filled[i], got)
				}
				for _, value := range values[i] {
					total++
					if leaks(value, got, templates[i]) {
						t.Logf("%s: %s", file.Name, strings.TrimSpace(got))
					} else {
						hidden++
					}
				}
			}
		}
	}
	return hidden, total
}

func leaks(value, redacted, template string) bool {
	const piece = 4
	redacted = redactionPattern.ReplaceAllString(redacted, " ")
	for at := 0; at+piece <= len(value); at++ {
		if part := value[at : at+piece]; strings.Count(redacted, part) > strings.Count(markPattern.ReplaceAllString(template, " "), part) {
			return true
		}
	}
	return false
}

// The figures in docs/security.md are those that this prints with -v. None may fall.
func TestSecretsInRealFormatsAreHidden(t *testing.T) {
	for set, least := range map[string]int{
		"formats.txtar": 689, "more-formats.txtar": 405, "third-formats.txtar": 438, "fourth-formats.txtar": 677, "fifth-formats.txtar": 550,
	} {
		hidden, total := measure(t, "testdata/"+set, 5)
		t.Logf("%s: %d of %d hidden", set, hidden, total)
		if hidden < least {
			t.Errorf("%s: %d hidden, want at least %d", set, hidden, least)
		}
	}
}
