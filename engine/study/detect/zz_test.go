package detect
import ("testing";"gaborscope/engine/internal/studytest")
func TestAAWrite(t *testing.T){ r:=halfRun(t, studytest.Synthetic(t, studytest.Small()),"striped"); if err:=modelFormat.Write(versionTwo,r.Model(&r.Detectors[0]));err!=nil{t.Fatal(err)}}
