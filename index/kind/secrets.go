package kind

import (
	"path"
	"strings"

	"ctxpan/index/text"
)

var (
	secretNames      = text.Set(".env .envrc .netrc _netrc .npmrc .pypirc .pgpass .htpasswd .git-credentials id_rsa id_dsa id_ecdsa id_ed25519 credentials credentials.json")
	secretExtensions = text.Set(".env .pem .key .p8 .p12 .pfx .ppk .jks .keystore .kdbx .tfstate")
	templateEndings  = text.Set(".example .sample .template .dist .md")
	backupWords      = text.Set("bak bk bkp backup old orig original save saved copy prev previous tmp temp swp swo rej new disabled")
)

// HoldsSecrets reports whether a file of this name exists to hold keys or passwords, or is a backup of such a file.
func HoldsSecrets(name string) bool {
	base := strings.ToLower(path.Base(name))
	for {
		ext := path.Ext(base)
		if secretNames[base] || secretExtensions[ext] || strings.HasPrefix(base, ".env.") && !templateEndings[ext] {
			return true
		}
		original := withoutBackupMark(base)
		if original == base { // the mark may also come before the extension: credentials (1).json
			original = withoutBackupMark(strings.TrimSuffix(base, ext)) + ext
		}
		if original == base {
			return false
		}
		base = original
	}
}

// withoutBackupMark removes the last thing that an editor, a tool or a person adds to the name of a copy: ~, .bak, -old or a date.
func withoutBackupMark(name string) string {
	if trimmed := strings.Trim(name, "#~ )"); trimmed != name {
		return trimmed
	}
	separator := strings.LastIndexAny(name, ".-_ (~")
	if separator <= 0 {
		return name
	}
	word := strings.TrimRight(name[separator+1:], "0123456789")
	if word == "" || backupWords[word] {
		return name[:separator]
	}
	return name
}
