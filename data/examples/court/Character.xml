<?xml version="1.0" encoding="utf-8"?>
<Oni>
  <Objects>
    <CHAR>
      <Header>
        <Flags />
        <Position>-70 0 0</Position>
        <Rotation>0 90 0</Rotation>
      </Header>
      <OSD>
        <Flags>IsPlayer</Flags>
        <Class>konoko_generic</Class>
        <Name>char_0</Name>
        <Weapon />
        <Scripts>
          <Spawn />
          <Die />
          <Combat />
          <Alarm />
          <Hurt />
          <Defeated />
          <OutOfAmmo />
          <NoPath />
        </Scripts>
        <AdditionalHealth>0</AdditionalHealth>
        <Job>
          <Type>None</Type>
          <PatrolPathId>0</PatrolPathId>
        </Job>
        <Behaviors>
          <CombatId>0</CombatId>
          <MeleeId>0</MeleeId>
          <NeutralId>0</NeutralId>
        </Behaviors>
        <Inventory>
          <Ammo>
            <Use>0</Use>
            <Drop>0</Drop>
          </Ammo>
          <EnergyCell>
            <Use>0</Use>
            <Drop>0</Drop>
          </EnergyCell>
          <Hypo>
            <Use>0</Use>
            <Drop>0</Drop>
          </Hypo>
          <Shield>
            <Use>0</Use>
            <Drop>0</Drop>
          </Shield>
          <Invisibility>
            <Use>0</Use>
            <Drop>0</Drop>
          </Invisibility>
        </Inventory>
        <Team>Konoko</Team>
        <AmmoPercentage>100</AmmoPercentage>
        <Alert>
          <Initial>Lull</Initial>
          <Minimal>Lull</Minimal>
          <JobStart>Low</JobStart>
          <Investigate>Medium</Investigate>
        </Alert>
        <AlarmGroups>0</AlarmGroups>
        <Pursuit>
          <StrongUnseen>Look</StrongUnseen>
          <WeakUnseen>Forget</WeakUnseen>
          <StrongSeen>Look</StrongSeen>
          <WeakSeen>Look</WeakSeen>
          <Lost>ReturnToJob</Lost>
        </Pursuit>
      </OSD>
    </CHAR>
  </Objects>
</Oni>
