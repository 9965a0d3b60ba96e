package guard

import (
	"path"
	"slices"
	"strings"
	"sync"

	"ctxpan/index/kind"
	"ctxpan/index/text"
)

// format is what a text is written in, as far as that decides what a value in it can be.
type format uint8

const (
	mixed       format = iota // logs, tasks, conversations and documents, which quote both settings and code
	settings                  // a bare word is a literal
	script                    // the same, among commands
	code                      // a bare word is an identifier
	translation               // its keys name messages
	lockFile                  // its keys name packages
)

// layout is what a file's path tells about the values in it.
type layout struct {
	format       format
	syntax       *dialect // of code
	isFlat       bool     // settings in which a value runs to the end of its line
	isBareSecret bool     // the file is one word, and its name says which secret, as db_password.txt does
	isJSON       bool
	isConfig     bool // code that exists to hold settings, such as settings.py
	isTest       bool // code whose simple passwords are made up
}

// layouts are by extension, or by name where a file has none.
var layouts = sync.OnceValue(func() map[string]layout {
	table := map[string]layout{}
	add := func(names string, l layout) {
		for name := range strings.FieldsSeq(names) {
			table[name] = l
		}
	}
	add(".yaml .yml .toml .xml .config .plist .csproj .props .pubxml .xcconfig .service .hocon .neon .http .rest caddyfile", layout{format: settings})
	add(".json .jsonc .json5 .jsonl .ndjson .har", layout{format: settings, isJSON: true})
	add(".env .ini .cfg .conf .cnf .properties .gitconfig .s3cfg .boto", layout{format: settings, isFlat: true})
	add(".sh .bash .zsh .fish .ksh .bats .bat .cmd .ps1 .psm1 .mk .dockerfile .bashrc .zshrc .profile .bash_profile .cron"+
		" dockerfile containerfile makefile gnumakefile justfile procfile crontab", layout{format: script})
	add(".po .pot .arb .xlf .xliff .resx .strings .stringsdict .isl .ftl", layout{format: translation})
	add(".lock .lockfile .sum .mod .resolved", layout{format: lockFile})
	for _, d := range dialects {
		add(d.extensions, layout{format: code, syntax: d})
	}
	return table
})

var (
	templateEndings = []string{".example", ".sample", ".template", ".dist", ".default", ".local", ".tpl", ".tmpl", ".j2", ".jinja", ".erb", ".in", ".bak", ".backup", ".old", ".orig"}
	lockFiles       = []string{"package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "packages.lock.json", "cargo.toml", "libs.versions.toml"}
	localeWords     = []string{"locale", "locales", "i18n", "l10n", "lang", "langs", "languages", "translation", "translations", "messages", "strings", "intl"}
	configWords     = []string{"settings", "config", "configuration", "conf", "secrets", "credentials", "environment", "knexfile", "ormconfig"}
	configFiles     = []string{".tf", ".tfvars", ".hcl", ".nomad", ".bicep", ".nix", ".jsonnet", ".gradle", ".kts", "jenkinsfile", "vagrantfile"}
	languageCodes   = sync.OnceValue(func() map[string]bool {
		return text.Set("ar bg ca cs da de el en es et fa fi fr he hi hr hu it ja ko lt lv nb nl pl pt ro ru sk sl sr sv th tr uk vi zh")
	})
)

func layoutOf(name, content string) layout {
	if name == "" {
		return layout{}
	}
	dir, base := path.Split(strings.ToLower(name))
	ending := endingOf(base, content)
	l := layouts()[ending]
	stem := strings.FieldsFunc(strings.TrimSuffix(base, ending), isSeparator)
	folders := strings.Split(dir, "/")
	switch {
	case slices.Contains(lockFiles, base):
		return layout{format: lockFile}
	case l.format == settings && !hasAny(stem, configWords) && !hasAny(stem, []string{"application", "compose", "values"}) && isTranslation(folders, stem):
		return layout{format: translation}
	case l.format == mixed:
		l.isBareSecret = len(content) < 500 && len(strings.Fields(content)) == 1 && meaningOf(strings.TrimSuffix(base, ".txt")) >= isSecret
	case l.format == code:
		purpose := kind.OfPath(name)
		l.isTest = purpose == kind.Test
		mayBeConfig := l.syntax.holdsSettings && ending != ".tsx" && ending != ".jsx" && isConfigPath(folders, stem, ending)
		l.isConfig = !l.isTest && (mayBeConfig || slices.Contains(configFiles, ending)) && !isTranslation(folders, stem)
	}
	return l
}

// endingOf returns the key of a file in layouts: that of app.yml for app.yml.example, and that of its interpreter for a script.
func endingOf(base, content string) string {
	ending := path.Ext(base)
	first, _, _ := strings.Cut(base, ".")
	_, isKnown := layouts()[ending]
	switch {
	case slices.Contains(templateEndings, ending) && base != ending:
		return endingOf(strings.TrimSuffix(base, ending), content)
	case isKnown:
		return ending
	case strings.HasPrefix(base, ".env"):
		return ".env"
	case strings.HasPrefix(content, "#!"):
		return interpreterEnding(content[:lineEnd(content, 0)])
	}
	return first
}

func interpreterEnding(shebang string) string {
	for _, known := range [][2]string{{"python", ".py"}, {"node", ".js"}, {"ruby", ".rb"}, {"perl", ".pl"}, {"php", ".php"}} {
		if strings.Contains(shebang, known[0]) {
			return known[1]
		}
	}
	return ".sh"
}

// isConfigPath holds for wp-config.php, config.prod.js and config/mail.rb, and not for settings_controller.rb.
func isConfigPath(folders, stem []string, ending string) bool {
	for len(stem) > 1 && known().variants[stem[len(stem)-1]] {
		stem = stem[:len(stem)-1]
	}
	return len(stem) > 0 && slices.Contains(configWords, stem[len(stem)-1]) ||
		slices.Contains(folders, "config") || ending == ".py" && slices.Contains(folders, "settings")
}

func isTranslation(folders, stem []string) bool {
	isLanguage := len(stem) > 0 && len(stem) <= 2 && languageCodes()[stem[0]] && len(stem[len(stem)-1]) == 2
	return isLanguage || hasAny(folders, localeWords) || hasAny(stem, localeWords)
}

func isSeparator(r rune) bool { return r == '.' || r == '_' || r == '-' }

func hasAny(words, wanted []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}
