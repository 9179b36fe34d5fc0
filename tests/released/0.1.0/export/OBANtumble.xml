<?xml version="1.0" encoding="utf-8"?>
<Oni>
  <OBAN id="0">
    <Flags></Flags>
    <InitialTransform>1 0 0 0 1 0 0 0 1 428 1 520</InitialTransform>
    <BaseTransform>1 0 0 0 1 0 0 0 1 0 0 0</BaseTransform>
    <FrameLength>1</FrameLength>
    <FrameCount>21</FrameCount>
    <HalfStopFrame>0</HalfStopFrame>
    <KeyFrames>
      <OBANKeyFrame>
        <Rotation>0 0 0 -1</Rotation>
        <Translation>428 1 520</Translation>
        <Time>0</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.0000000000000000000033523372 -0.0000000000000000000000000077452706 -0.000000000000011863581 -1</Rotation>
        <Translation>428 0.9999278 520</Translation>
        <Time>20</Time>
      </OBANKeyFrame>
    </KeyFrames>
  </OBAN>
</Oni>
