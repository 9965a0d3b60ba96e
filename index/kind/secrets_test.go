package kind

import "testing"

func TestBackupsOfSecretFilesHoldSecrets(t *testing.T) {
	for want, names := range map[bool][]string{
		true: {
			"terraform.tfstate.backup", "terraform.tfstate.1712345678.backup", ".env~", "#.env#", ".env-old", ".env_backup", ".env copy", ".env copy 2", "prod.env.bak",
			"id_rsa.old", "id_rsa_backup", "keys/server.key.orig", "server.pem.2024-03-01", "server.key.~1~", ".npmrc.bak2", "credentials (1).json", "credentials.old.json", ".netrc.save",
		},
		false: {"id_rsa.pub", "credentials.go", "credentials_old.py", "key.go.bak", ".env.example", "env.bak", "backup", "main.go~", "server.pem.md", "2024", "~"},
	} {
		for _, name := range names {
			if HoldsSecrets(name) != want {
				t.Errorf("%s: want %t", name, want)
			}
		}
	}
}
