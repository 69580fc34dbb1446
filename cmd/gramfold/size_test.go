package main

import "testing"

func TestSizes(t *testing.T) {
	for text, want := range map[string]string{
		"0": "0MB", "1MB": "1MB", "500m": "500MB", "1.5 GiB": "1.5GB", "2048MB": "2GB", "1T": "1024GB",
		"": "", "500": "", "MB": "", "0.5MB": "", "-1GB": "", "900kB": "", "NaNGB": "", "1e30GB": "", "1GMB": "",
	} {
		var size byteSize
		if err := size.Set(text); (err != nil) != (want == "") || err == nil && size.String() != want {
			t.Errorf("%q gave %v and error %v, want %q", text, size, err, want)
		}
	}
}
