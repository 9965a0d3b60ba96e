package xref

import (
	"slices"
	"testing"
)

func TestANameIsFoundInEverySpelling(t *testing.T) {
	if got := SpellingOf("http2").LinesIn("HTTP 200\nHTTP2"); !slices.Equal(got, []int{2}) {
		t.Errorf("http2 is on the lines %v", got)
	}
	name := SpellingOf("tcp_fastopen")
	for line, want := range map[string]bool{
		"TcpFastopen": true, "CURLOPT_TCP_FASTOPEN": true, "--tcp-fastopen": true, `\-\-tcp\-fastopen`: true, "useTCPFastopen()": true,
		"TCP fastopen": true, "tcpfastopen": true, "tcp_fastopens": true, "é tcp.fastopen": true, `\fBtcp\-fastopen\fR`: true, `"a\ntcp_fastopen"`: true,
		"mptcp_fastopen": false, "tcp_fastopened": false, "tcp": false, "tcp\nfastopen": false,
	} {
		if got := name.LinesIn("first\n" + line); slices.Equal(got, []int{2}) != want {
			t.Errorf("%q gave %v", line, got)
		}
	}
}
