package guard

import (
	"math/rand/v2"
	"regexp/syntax"
	"strings"
	"testing"

	"github.com/zricethezav/gitleaks/v8/detect"

	"ctxpan/index/text"
)

// example writes a random match of an expression, in printable ASCII.
func (m maker) example(re *syntax.Regexp) string {
	var out strings.Builder
	repeat := func(least, most int) {
		for range least + m.IntN(min(most-least, 40)+1) {
			if re.Sub[0].Op == syntax.OpAnyCharNotNL {
				out.WriteString(m.random(letters+digits, 1, 1))
			} else {
				out.WriteString(m.example(re.Sub[0]))
			}
		}
	}
	switch re.Op {
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase != 0 {
			return strings.ToLower(string(re.Rune))
		}
		return string(re.Rune)
	case syntax.OpCharClass:
		var members []byte
		for i := 0; i < len(re.Rune); i += 2 {
			for r := re.Rune[i]; r <= min(re.Rune[i+1], '~'); r++ {
				if r >= ' ' || r == '\n' {
					members = append(members, byte(r))
				}
			}
		}
		return m.random(string(members), 1, 1)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "." // in most rules, a dot that was not escaped
	case syntax.OpAlternate:
		return m.example(re.Sub[m.IntN(len(re.Sub))])
	case syntax.OpCapture, syntax.OpConcat:
		for _, part := range re.Sub {
			out.WriteString(m.example(part))
		}
	case syntax.OpQuest:
		repeat(0, 1)
	case syntax.OpStar:
		repeat(0, 3)
	case syntax.OpPlus:
		repeat(1, 20)
	case syntax.OpRepeat:
		if re.Max < 0 {
			repeat(re.Min, re.Min+20)
		} else {
			repeat(re.Min, re.Max)
		}
	}
	return out.String()
}

func TestWhatGitleaksFindsIsHidden(t *testing.T) {
	detector, err := detect.NewDetectorDefaultConfig()
	if err != nil {
		t.Fatal(err)
	}
	m := maker{rand.New(rand.NewPCG(3, 4))}
	key := m.random(letters+digits, 64, 64)
	samples := map[string][]string{ // for the rules whose random matches look like nothing that people write
		"curl-auth-user": {
			"curl -u bot:" + key, "curl https://example.com \\\n -s \\\n\n -L \\\n -f \\\n --user='bot:" + key + "'", `curl -u "` + key + `:"`, `curl -u "bot":"` + key + `"`,
		},
		"curl-auth-header": {
			"curl x \\\n -s \\\n -s \\\n -s \\\n -H 'Authorization: Token " + key + "'", `curl -H "Authorization: ` + key + `"`, `curl --header="X-Shop-Key: ` + key[:12] + `"`,
			`curl -H "Authorization: Basic Ym90OmhhcmJvdXI="`, `curl -H "ApiKey: ` + key[:9] + `"`,
		},
		"kubernetes-secret-yaml": {"kind: Secret\nmetadata:\n  name: a\n  namespace: b\ndata:\n  a: " + key, "data:\n  a: |\n    " + key + "\nmetadata:\n  name: a\nkind: 'secret'"},
		"hashicorp-tf-password":  {`administrator_login_password = "harbour-gate"`},
		"private-key":            {"-----BEGIN EC " + "PRIVATE KEY-----\n" + key + "\n" + key + "\n-----END EC PRIVATE KEY-----"},
	}
	paths := map[string]string{"hashicorp-tf-password": "main.tf", "nuget-config-password": "nuget.config", "freemius-secret-key": "pay.php"}
	found, rules := 0, map[string]bool{}
	for _, rule := range detector.Config.GetOrderedRules() {
		if rule.Regex == nil {
			continue
		}
		parsed, _ := syntax.Parse(rule.Regex.String(), syntax.Perl)
		texts := samples[rule.RuleID]
		for len(samples[rule.RuleID]) == 0 && len(texts) < 6 {
			texts = append(texts, m.example(parsed))
		}
		path := paths[rule.RuleID]
		if path == "" {
			path = "deploy.yaml"
		}
		for _, sample := range texts {
			// gitleaks runs a rule if its keyword is anywhere in the text.
			lines := text.NewLines("# " + strings.Join(rule.Keywords, " ") + strings.Repeat("\n# -", 20) + "\n" + sample + "\n")
			got, _ := RedactLines(path, lines, text.Range{Start: 22, End: lines.Count()})
			fragment := detect.Fragment{Raw: lines.Text, FilePath: path} //nolint:staticcheck // Detect takes no other type
			for _, finding := range detector.Detect(fragment) {
				found++
				rules[finding.RuleID] = true
				if strings.Contains(got, finding.Secret) {
					t.Errorf("%s finds %q in %q", finding.RuleID, finding.Secret, got)
				}
			}
		}
	}
	t.Logf("gitleaks found %d secrets by %d rules", found, len(rules))
	if len(rules) < 210 {
		t.Errorf("only %d rules were tried", len(rules))
	}
}
