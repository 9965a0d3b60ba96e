package guard

import (
	"maps"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	gitleaks "github.com/zricethezav/gitleaks/v8/config"

	"ctxpan/index/multimatch"
	"ctxpan/index/portable"
	"ctxpan/index/text"
)

// The rules are gitleaks'. They are run here, since its own detector compiles all of them first,
// and then runs each over the whole text: that took longer than all the rest of a search.
type ruleSet struct {
	Allowlist allowlist
	Rules     []*rule

	keywords *multimatch.Set
	ruleOf   []int // by keyword
	distant  []*rule
}

type rule struct {
	ID          string
	Regex       pattern
	SecretGroup int
	Entropy     float64
	Keywords    []string
	Allowlists  []allowlist
}

type allowlist struct {
	Condition   string
	RegexTarget string
	Regexes     []pattern
	Stopwords   []string
}

// pattern is a regular expression that is compiled when first used.
type pattern struct {
	compiled  func() *regexp.Regexp
	prefilter func() *prefilter
}

func (p *pattern) UnmarshalText(source []byte) error {
	expression := string(source)
	p.compiled = text.Pattern(expression)
	p.prefilter = sync.OnceValue(func() *prefilter {
		parsed, _ := syntax.Parse(expression, syntax.Perl)
		return &prefilter{requiredSigns(parsed), longestRun(parsed)}
	})
	return nil
}

const genericRule = "generic-api-key"

// The guard has rules of its own for what these find. They know how far a value may stand from its mark, and hide nothing but the value.
var replacedRules = []string{"curl-auth-header", "curl-auth-user", "hashicorp-tf-password", "kubernetes-secret-yaml", "private-key"}

// These rules have a keyword that is no part of what they match, so it may stand anywhere in a file.
var distantRules = []string{"airtable-personnal-access-token", "facebook-access-token", "sourcegraph-access-token"}

var loadRules = sync.OnceValue(func() *ruleSet {
	var set ruleSet
	if err := toml.Unmarshal([]byte(gitleaks.DefaultConfig), &set); err != nil {
		panic(err) // the text is part of the build
	}
	set.Rules = slices.DeleteFunc(set.Rules, func(r *rule) bool { return r.Regex.compiled == nil || slices.Contains(replacedRules, r.ID) })
	var keywords []string
	for at, r := range set.Rules {
		keywords = append(keywords, r.Keywords...)
		set.ruleOf = append(set.ruleOf, slices.Repeat([]int{at}, len(r.Keywords))...)
		if slices.Contains(distantRules, r.ID) {
			set.distant = append(set.distant, r)
		}
		r.Allowlists = append(r.Allowlists, set.Allowlist)
	}
	set.keywords = multimatch.New(keywords...)
	return &set
})

// findTokens finds what gitleaks' rules find.
func (f *File) findTokens(within region) {
	set, content := loadRules(), f.slice(within)
	run := func(r *rule, p region) {
		r.find(content[p.start:p.end], func(offset int, secret string) {
			start := within.start + p.start + offset
			if token := (region{start, start + len(secret)}); f.isToken(token, r.ID) {
				f.add(token, r.ID)
			}
		})
	}
	passages := set.passages(content)
	for _, at := range slices.Sorted(maps.Keys(passages)) {
		for _, p := range passages[at] {
			run(set.Rules[at], p)
		}
	}
	if !hasHexRun(content) {
		return
	}
	for _, r := range set.distant {
		if r.Regex.prefilter().mayMatch(content) && multimatch.New(r.Keywords...).AnyIn(f.text) {
			run(r, region{0, len(content)})
		}
	}
}

// hasHexRun reports whether a text has 15 hexadecimal digits in a row, as every match of a distant rule does.
// That spares nearly every scan a pass over the whole file.
func hasHexRun(s string) bool {
	run := 0
	for at := 0; at < len(s) && run < 15; at++ {
		run++
		if b := s[at]; (b < '0' || b > '9') && (b|' ' < 'a' || b|' ' > 'f') {
			run = 0
		}
	}
	return run == 15
}

// isToken reports whether a match of a rule is a secret where it stands. In code, many rules also match names.
func (f *File) isToken(match region, rule string) bool {
	value := f.slice(match)
	switch {
	case len(value) == 40 && strings.HasPrefix(rule, "sourcegraph") && f.isCommit(match.start):
		return false
	case rule == genericRule && (f.format == lockFile || !strings.ContainsAny(value, digits) && !isRandom(value)):
		return false
	case rule == genericRule && f.format == translation:
		return isRandom(value)
	case f.format != code:
		return true
	case strings.Contains(value, "XXXXXXXX"):
		return false
	case rule == genericRule:
		return isRandom(value) && !hasShortParts(value) && !strings.Contains(f.lineBefore(match.start), "WebSocket-") && !f.isCode(match)
	}
	return !f.isCode(match) || isRandom(value) && !isExpression(value)
}

// isCommit reports whether the hexadecimal number at an offset is introduced as a commit or a checksum.
func (f *File) isCommit(at int) bool {
	before := f.lineBefore(at)
	return f.format == lockFile || hasSuffix(before, "@", "/", "#", "-", "..") || hasAny(wordsOf(before), []string{"commit", "sha", "rev", "revision", "ref", "hash", "checksum"})
}

// find calls found with each secret in passage, and its offset there.
func (r *rule) find(passage string, found func(offset int, secret string)) {
	for _, at := range r.Regex.compiled().FindAllStringSubmatchIndex(passage, -1) {
		group := r.SecretGroup
		for g := len(at)/2 - 1; g > 0 && r.SecretGroup == 0; g-- {
			if at[2*g+1] > at[2*g] {
				group = g
			}
		}
		start, end := at[2*group], at[2*group+1]
		if start < 0 {
			continue
		}
		secret, match := passage[start:end], passage[at[0]:at[1]]
		line := passage[lineStart(passage, at[0]):lineEnd(passage, end)]
		if entropy(secret) > r.Entropy && !slices.ContainsFunc(r.Allowlists, func(a allowlist) bool { return a.allows(secret, match, line) }) {
			found(start, secret)
		}
	}
}

func (a allowlist) allows(secret, match, line string) bool {
	if strings.EqualFold(a.Condition, "and") {
		return false // these hold only for certain paths
	}
	target := secret
	switch a.RegexTarget {
	case "match":
		target = match
	case "line":
		target = line
	}
	lower := strings.ToLower(secret)
	return slices.ContainsFunc(a.Stopwords, func(word string) bool { return strings.Contains(lower, word) }) ||
		slices.ContainsFunc(a.Regexes, func(p pattern) bool { return p.compiled().MatchString(target) })
}

// entropy is in bits for each byte.
func entropy(s string) (bits float64) {
	var counts [256]float64
	for i := range len(s) {
		counts[s[i]]++
	}
	for _, count := range counts {
		if share := count / float64(len(s)); count > 0 {
			bits -= float64(share * portable.Log2(share))
		}
	}
	return bits
}
