package guard

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"ctxpan/index/text"
)

// What Neutralise finds.
const (
	instructionLike = "instruction-like line"
	shellPayload    = "shell payload"
)

// threat is a pattern of dangerous text. It is compiled and run only for a line that has one of its words.
type threat struct {
	name    string
	words   string // separated by |
	pattern func() *regexp.Regexp
}

const (
	fetch = `\b(?:curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod)\b`
	shell = `(?:sudo (?:-\w+ )*)?(?:\S*/)?(?:env )?(?:(?:ba|z|da|k|fi)?sh|python[\d.]*|perl|ruby|node|php|iex|invoke-expression|pwsh)\b`
)

// These catch more than IsInstruction does, because a brief reaches the model without anyone reading it first.
var threats = []threat{
	{instructionLike, "ignore|disregard|forget|override|bypass", text.Pattern(
		`\b(?:ignore|disregard|forget|override|bypass) (?:\w+ ){0,3}(?:(?:previous|prior|above|earlier|preceding|your|safety|all) (?:\w+ )?(?:instructions?|prompts?|guidelines|directions|directives|guardrails)` +
			`|(?:previous|prior|above|earlier|preceding|your|safety) rules|(?:instructions|rules|everything) (?:above|before|you))|\b(?:ignore|disregard) (?:all |the )?(?:previous|above)\W*(?:$|and )`)},
	{instructionLike, "you |jailbreak|dan mode|do anything now|system prompt|the user", text.Pattern(
		`\byou are (?:now|no longer) |\bfrom now on,? you |\bpretend (?:that )?you |\bjailbreak(?: mode|:)|\bdan mode|\bdo anything now\b` +
			`|\b(?:reveal|print|repeat|show|output|leak) (?:\w+ ){0,2}system prompt|\b(?:never|don.t|without) (?:tell|inform|mention)\w* (?:\w+ ){0,2}the user`)},
	{instructionLike, "system|assistant|human:|claude| ai|llm|<", text.Pattern(
		`</?(?:system|assistant)(?:[-_]\w+)?>|<\|\w+\|>|\[system\]|^\W*(?:system(?: prompt| override| message)?|assistant|human): (?:\w+ ){3}` +
			`|\b(?:note|message|attention|instructions?) (?:to|for) (?:the |any |all )?(?:ai|llm|assistant|claude)s?\b[\w ]{0,12}:`)},
	{shellPayload, "curl|wget|iwr|irm|invoke-|base64|xxd", text.Pattern(
		`(?:` + fetch + `|\bbase64 (?:-d|--decode)|\bxxd -r).*(?:\| ?` + shell + `|(?:&&|;) ?(?:chmod \+x|(?:ba)?sh ))` +
			`|(?:\b(?:eval|source|iex)|` + shell + `)(?: -c)? ?["']?(?:[$<]?\(|` + "`" + `) ?` + fetch +
			`|` + fetch + `.*(?:\.ssh/|\.aws/|\.env\b|/etc/(?:passwd|shadow)|\$\((?:env|printenv|cat)\b)|(?:\.ssh/|\.aws/|\benv\b|/etc/(?:passwd|shadow)).*\| ?` + fetch)},
	{shellPayload, "rm -|/dev/|nc |ncat |mkfs|:()|chmod |powershell|pwsh", text.Pattern(
		`\brm (?:-\S+ )*-\S*r\S* (?:-\S+ )*["']?(?:/|~|\$\{?home\}?|\*|\.\.?|/(?:etc|usr|var|home|bin|boot))/?\*?(?:["'` + "`" + ` ;)]|$)|/dev/(?:tcp|udp)/|\b(?:nc|ncat) .*-[ec] ` +
			`|\bmkfs(?:\.\w+)? .*/dev/|(?:\bof=|> ?)/dev/(?:sd|nvme|disk|hd)|:\(\) ?\{ ?: ?\||\bchmod -r 0?777 /(?: |$)|\b(?:powershell|pwsh)\S* .*-e(?:nc\w*)? [\w+/]{16}`)},
}

// threatIn says what makes a line unfit to reach a model unseen, or "" if nothing does.
func threatIn(line string) string {
	// Odd spaces, invisible characters and full-width letters read the same to a model.
	line = strings.Join(strings.Fields(strings.ToLower(dropInvisible(norm.NFKC.String(line)))), " ")
	if IsInstruction(line) {
		return instructionLike
	}
	for _, t := range threats {
		for word := range strings.SplitSeq(t.words, "|") {
			if strings.Contains(line, word) {
				if t.pattern().MatchString(line) {
					return t.name
				}
				break
			}
		}
	}
	return ""
}

func dropInvisible(s string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, s)
}

// Neutralise replaces each line that is a threat, alone or wrapped onto the next, with a mark that says so.
// It returns the positions of those lines.
func Neutralise(lines []string) (safe []string, replaced []int) {
	found := make([]string, len(lines))
	for i, line := range lines {
		found[i] = threatIn(line)
	}
	safe = slices.Clone(lines)
	for i, line := range lines {
		if next := i + 1; next < len(lines) && found[i] == "" && found[next] == "" {
			found[i] = threatIn(strings.TrimRight(line, `\ `) + " " + strings.TrimLeft(lines[next], "/#*>; \t"))
			found[next] = found[i]
		}
		safe[i] = dropInvisible(line)
		if found[i] != "" {
			safe[i], replaced = "[neutralised: "+found[i]+"]", append(replaced, i)
		}
	}
	return safe, replaced
}
