package cli

import (
	"runtime/debug"
	"testing"
)

func TestVersionNamesTheCommit(t *testing.T) {
	const commit = "0123456789abcdef0123456789abcdef01234567"
	for recorded, want := range map[string]string{
		"v0.0.0-20270102150405-0123456789ab+dirty": "v0.0.0-20270102150405-0123456789ab+dirty",
		"v1.2.0":  "v1.2.0 0123456789ab",
		"(devel)": "(devel) 0123456789ab",
	} {
		info := &debug.BuildInfo{Main: debug.Module{Version: recorded}, Settings: []debug.BuildSetting{{Key: "vcs", Value: "git"}, {Key: "vcs.revision", Value: commit}}}
		if got := recordedVersion(info); got != want {
			t.Errorf("%s is named %q, want %q", recorded, got, want)
		}
	}
}
