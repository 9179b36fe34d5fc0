<?xml version="1.0" encoding="utf-8"?>
<Oni>
  <ONCC id="0">
    <AirConstants>
      <FallGravity>0.06</FallGravity>
      <JumpGravity>0.06</JumpGravity>
      <JumpStartVelocity>1.1</JumpStartVelocity>
      <MaxVelocity>-4</MaxVelocity>
      <JetpackAcceleration>0.03</JetpackAcceleration>
      <FramesFallGravity>9</FramesFallGravity>
      <JetpackTimer>20</JetpackTimer>
      <MaxNoDamageFallingHeight>45</MaxNoDamageFallingHeight>
      <MaxDamageFallingHeight>135</MaxDamageFallingHeight>
    </AirConstants>
    <ShadowConstants>
      <Texture />
      <MaxHeight>0</MaxHeight>
      <FadeHeight>0</FadeHeight>
      <SizeMax>0</SizeMax>
      <SizeFade>0</SizeFade>
      <SizeMin>0</SizeMin>
      <AlphaMax>0</AlphaMax>
      <AlphaFade>0</AlphaFade>
    </ShadowConstants>
    <JumpConstants>
      <JumpDistance>23.5</JumpDistance>
      <JumpHeight>19</JumpHeight>
      <JumpDistanceSquares>6</JumpDistanceSquares>
    </JumpConstants>
    <CoverConstants>
      <RayIncrement>0</RayIncrement>
      <RayMax>0</RayMax>
      <RayAngle>0</RayAngle>
      <RayAngleMax>0</RayAngleMax>
    </CoverConstants>
    <AutoFreezeConstants>
      <DistanceXZ>0</DistanceXZ>
      <DistanceY>0</DistanceY>
    </AutoFreezeConstants>
    <InventoryConstants>
      <HypoRegenerationRate>0</HypoRegenerationRate>
    </InventoryConstants>
    <LODConstants>
      <Float>0</Float>
      <Float>0</Float>
      <Float>0</Float>
      <Float>0</Float>
      <Float>0</Float>
    </LODConstants>
    <HurtSoundConstants>
      <BasePercentage>0</BasePercentage>
      <MaxPercentage>0</MaxPercentage>
      <PercentageThreshold>0</PercentageThreshold>
      <Timer>0</Timer>
      <MinTimer>0</MinTimer>
      <MaxLight>0</MaxLight>
      <MaxMedium>0</MaxMedium>
      <DeathChance>0</DeathChance>
      <VolumeTreshold>0</VolumeTreshold>
      <MediumTreshold>0</MediumTreshold>
      <HeavyTreshold>0</HeavyTreshold>
      <MinVolume>0</MinVolume>
      <LightSound />
      <MediumSound />
      <HeavySound />
      <DeathSound />
    </HurtSoundConstants>
    <AIConstants>
      <Flags />
      <RotationSpeed>1</RotationSpeed>
      <DazedMinFrames>0</DazedMinFrames>
      <DazedMaxFrames>0</DazedMaxFrames>
      <DodgeReactFrames>0</DodgeReactFrames>
      <DodgeTimeScale>0</DodgeTimeScale>
      <DodgeWeightScale>0</DodgeWeightScale>
      <Targeting>
        <StartleMissAngle>0</StartleMissAngle>
        <StartleMissDistance>0</StartleMissDistance>
        <PredictAmount>0</PredictAmount>
        <PredictPositionDelayFrames>0</PredictPositionDelayFrames>
        <PredictDelayFrames>0</PredictDelayFrames>
        <PredictVelocityFrames>0</PredictVelocityFrames>
        <PredictTrendFrames>0</PredictTrendFrames>
      </Targeting>
      <WeaponSkills>
        <AIWeaponSkill>
          <RecoilCompensation>0</RecoilCompensation>
          <BestAimingAngle>0</BestAimingAngle>
          <ShotGroupError>0</ShotGroupError>
          <ShotGroupDecay>0</ShotGroupDecay>
          <ShootingInaccuracyMultiplier>0</ShootingInaccuracyMultiplier>
          <MinShotDelay>0</MinShotDelay>
          <MaxShotDelay>0</MaxShotDelay>
        </AIWeaponSkill>
        <AIWeaponSkill>
          <RecoilCompensation>0</RecoilCompensation>
          <BestAimingAngle>0</BestAimingAngle>
          <ShotGroupError>0</ShotGroupError>
          <ShotGroupDecay>0</ShotGroupDecay>
          <ShootingInaccuracyMultiplier>0</ShootingInaccuracyMultiplier>
          <MinShotDelay>0</MinShotDelay>
          <MaxShotDelay>0</MaxShotDelay>
        </AIWeaponSkill>
        <AIWeaponSkill>
          <RecoilCompensation>0</RecoilCompensation>
          <BestAimingAngle>0</BestAimingAngle>
          <ShotGroupError>0</ShotGroupError>
          <ShotGroupDecay>0</ShotGroupDecay>
          <ShootingInaccuracyMultiplier>0</ShootingInaccuracyMultiplier>
          <MinShotDelay>0</MinShotDelay>
          <MaxShotDelay>0</MaxShotDelay>
        </AIWeaponSkill>
        <AIWeaponSkill>
          <RecoilCompensation>0</RecoilCompensation>
          <BestAimingAngle>0</BestAimingAngle>
          <ShotGroupError>0</ShotGroupError>
          <ShotGroupDecay>0</ShotGroupDecay>
          <ShootingInaccuracyMultiplier>0</ShootingInaccuracyMultiplier>
          <MinShotDelay>0</MinShotDelay>
          <MaxShotDelay>0</MaxShotDelay>
        </AIWeaponSkill>
        <AIWeaponSkill>
          <RecoilCompensation>0</RecoilCompensation>
          <BestAimingAngle>0</BestAimingAngle>
          <ShotGroupError>0</ShotGroupError>
          <ShotGroupDecay>0</ShotGroupDecay>
          <ShootingInaccuracyMultiplier>0</ShootingInaccuracyMultiplier>
          <MinShotDelay>0</MinShotDelay>
          <MaxShotDelay>0</MaxShotDelay>
        </AIWeaponSkill>
        <AIWeaponSkill>
          <RecoilCompensation>0</RecoilCompensation>
          <BestAimingAngle>0</BestAimingAngle>
          <ShotGroupError>0</ShotGroupError>
          <ShotGroupDecay>0</ShotGroupDecay>
          <ShootingInaccuracyMultiplier>0</ShootingInaccuracyMultiplier>
          <MinShotDelay>0</MinShotDelay>
          <MaxShotDelay>0</MaxShotDelay>
        </AIWeaponSkill>
        <AIWeaponSkill>
          <RecoilCompensation>0</RecoilCompensation>
          <BestAimingAngle>0</BestAimingAngle>
          <ShotGroupError>0</ShotGroupError>
          <ShotGroupDecay>0</ShotGroupDecay>
          <ShootingInaccuracyMultiplier>0</ShootingInaccuracyMultiplier>
          <MinShotDelay>0</MinShotDelay>
          <MaxShotDelay>0</MaxShotDelay>
        </AIWeaponSkill>
        <AIWeaponSkill>
          <RecoilCompensation>0</RecoilCompensation>
          <BestAimingAngle>0</BestAimingAngle>
          <ShotGroupError>0</ShotGroupError>
          <ShotGroupDecay>0</ShotGroupDecay>
          <ShootingInaccuracyMultiplier>0</ShootingInaccuracyMultiplier>
          <MinShotDelay>0</MinShotDelay>
          <MaxShotDelay>0</MaxShotDelay>
        </AIWeaponSkill>
        <AIWeaponSkill>
          <RecoilCompensation>0</RecoilCompensation>
          <BestAimingAngle>0</BestAimingAngle>
          <ShotGroupError>0</ShotGroupError>
          <ShotGroupDecay>0</ShotGroupDecay>
          <ShootingInaccuracyMultiplier>0</ShootingInaccuracyMultiplier>
          <MinShotDelay>0</MinShotDelay>
          <MaxShotDelay>0</MaxShotDelay>
        </AIWeaponSkill>
        <AIWeaponSkill>
          <RecoilCompensation>0</RecoilCompensation>
          <BestAimingAngle>0</BestAimingAngle>
          <ShotGroupError>0</ShotGroupError>
          <ShotGroupDecay>0</ShotGroupDecay>
          <ShootingInaccuracyMultiplier>0</ShootingInaccuracyMultiplier>
          <MinShotDelay>0</MinShotDelay>
          <MaxShotDelay>0</MaxShotDelay>
        </AIWeaponSkill>
        <AIWeaponSkill>
          <RecoilCompensation>0</RecoilCompensation>
          <BestAimingAngle>0</BestAimingAngle>
          <ShotGroupError>0</ShotGroupError>
          <ShotGroupDecay>0</ShotGroupDecay>
          <ShootingInaccuracyMultiplier>0</ShootingInaccuracyMultiplier>
          <MinShotDelay>0</MinShotDelay>
          <MaxShotDelay>0</MaxShotDelay>
        </AIWeaponSkill>
        <AIWeaponSkill>
          <RecoilCompensation>0</RecoilCompensation>
          <BestAimingAngle>0</BestAimingAngle>
          <ShotGroupError>0</ShotGroupError>
          <ShotGroupDecay>0</ShotGroupDecay>
          <ShootingInaccuracyMultiplier>0</ShootingInaccuracyMultiplier>
          <MinShotDelay>0</MinShotDelay>
          <MaxShotDelay>0</MaxShotDelay>
        </AIWeaponSkill>
        <AIWeaponSkill>
          <RecoilCompensation>0</RecoilCompensation>
          <BestAimingAngle>0</BestAimingAngle>
          <ShotGroupError>0</ShotGroupError>
          <ShotGroupDecay>0</ShotGroupDecay>
          <ShootingInaccuracyMultiplier>0</ShootingInaccuracyMultiplier>
          <MinShotDelay>0</MinShotDelay>
          <MaxShotDelay>0</MaxShotDelay>
        </AIWeaponSkill>
      </WeaponSkills>
      <DeadMakeSureDelay>0</DeadMakeSureDelay>
      <InvestigateBodyDelay>0</InvestigateBodyDelay>
      <LostContactDelay>0</LostContactDelay>
      <DeadTauntChance>0</DeadTauntChance>
      <GoForGunChance>0</GoForGunChance>
      <RunPickupChance>0</RunPickupChance>
      <CombatId>0</CombatId>
      <MeleeId>0</MeleeId>
      <SoundConstants>
        <TauntProbability>0</TauntProbability>
        <AlertProbability>0</AlertProbability>
        <StartleProbability>0</StartleProbability>
        <CheckBodyProbability>0</CheckBodyProbability>
        <PursueProbability>0</PursueProbability>
        <CoverProbability>0</CoverProbability>
        <SuperPunchProbability>0</SuperPunchProbability>
        <SuperKickProbability>0</SuperKickProbability>
        <Super3Probability>0</Super3Probability>
        <Super4Probability>0</Super4Probability>
        <TauntSound />
        <AlertSound />
        <StartleSound />
        <CheckBodySound />
        <PursueSound />
        <CoverSound />
        <SuperPunchSound />
        <SuperKickSound />
        <Super3Sound />
        <Super4Sound />
      </SoundConstants>
      <VisionConstants>
        <CentralDistance>0</CentralDistance>
        <PeripheralDistance>0</PeripheralDistance>
        <VerticalRange>0</VerticalRange>
        <CentralRange>0</CentralRange>
        <CentralMax>0</CentralMax>
        <PeripheralRange>0</PeripheralRange>
        <PeripheralMax>0</PeripheralMax>
      </VisionConstants>
      <HostileThreatDefiniteTimer>0</HostileThreatDefiniteTimer>
      <HostileThreatStrongTimer>0</HostileThreatStrongTimer>
      <HostileThreatWeakTimer>0</HostileThreatWeakTimer>
      <FriendlyThreatDefiniteTimer>0</FriendlyThreatDefiniteTimer>
      <FriendlyThreatStrongTimer>0</FriendlyThreatStrongTimer>
      <FriendlyThreatWeakTimer>0</FriendlyThreatWeakTimer>
      <EarshotRadius>0</EarshotRadius>
    </AIConstants>
    <Variant />
    <Particles />
    <Impacts  />
    <ImpactModifierName />
    <Impacts>
      <ONCCImpact>
        <Name />
      </ONCCImpact>
      <ONCCImpact>
        <Name />
      </ONCCImpact>
      <ONCCImpact>
        <Name />
      </ONCCImpact>
      <ONCCImpact>
        <Name />
      </ONCCImpact>
      <ONCCImpact>
        <Name />
      </ONCCImpact>
      <ONCCImpact>
        <Name />
      </ONCCImpact>
      <ONCCImpact>
        <Name />
      </ONCCImpact>
      <ONCCImpact>
        <Name />
      </ONCCImpact>
      <ONCCImpact>
        <Name />
      </ONCCImpact>
      <ONCCImpact>
        <Name />
      </ONCCImpact>
      <ONCCImpact>
        <Name />
      </ONCCImpact>
      <ONCCImpact>
        <Name />
      </ONCCImpact>
      <ONCCImpact>
        <Name />
      </ONCCImpact>
      <ONCCImpact>
        <Name />
      </ONCCImpact>
      <ONCCImpact>
        <Name />
      </ONCCImpact>
    </Impacts>
    <DeathParticle />
    <BodySet>TRBSlab_player</BodySet>
    <BodyTextures>TRMAlab_player</BodyTextures>
    <BodyMaterials />
    <BodyImpacts />
    <FightModeTimer>0</FightModeTimer>
    <IdleAnimation1Timer>0</IdleAnimation1Timer>
    <IdleAnimation2Timer>0</IdleAnimation2Timer>
    <Health>200</Health>
    <FeetBones>LeftFoot RightFoot</FeetBones>
    <MinBodySizeFactor>1</MinBodySizeFactor>
    <MaxBodySizeFactor>1</MaxBodySizeFactor>
    <DamageFactors>
      <Float>0</Float>
      <Float>0</Float>
      <Float>0</Float>
      <Float>0</Float>
      <Float>0</Float>
      <Float>0</Float>
      <Float>0</Float>
    </DamageFactors>
    <BossShieldProtectAmount>0</BossShieldProtectAmount>
    <Animations>TRAClab_player</Animations>
    <AimingScreens />
    <AIRateOfFire>0</AIRateOfFire>
    <DeathDeleteDelay>0</DeathDeleteDelay>
    <WeaponHand>0</WeaponHand>
    <HasDaodanPowers>0</HasDaodanPowers>
    <HasSupershield>0</HasSupershield>
    <CantTouchThis>0</CantTouchThis>
  </ONCC>
</Oni>
