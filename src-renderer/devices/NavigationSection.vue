<script setup lang="ts">
import { CopyPlus, RotateCcw, Trash2 } from '@lucide/vue';
import { storeToRefs } from 'pinia';
import { navigationModes, type NavigationMode } from '../../src-core/devices/profile';
import FieldRow from '../controls/FieldRow.vue';
import PanelSection from '../controls/PanelSection.vue';
import PushButton from '../controls/PushButton.vue';
import SelectField from '../controls/SelectField.vue';
import SwitchField from '../controls/SwitchField.vue';
import NameField from '../controls/NameField.vue';
import { useNavigation } from './navigation';
import { useProfiles } from './profiles';

const profiles = useProfiles();
const { profile, saved } = storeToRefs(profiles);
const navigation = useNavigation();
const modes = Object.entries(navigationModes).map(([value, { label }]) => ({
  value: value as NavigationMode,
  label,
}));
</script>

<template>
  <PanelSection title="Six-axis navigation">
    <template #actions>
      <PushButton icon-only label="Reset this profile" :icon="RotateCcw" @click="profiles.reset" />
    </template>
    <SelectField
      v-model="saved.active"
      label="Profile"
      help="Holds the mode, the axes and the buttons. It is saved as you change it."
      :options="saved.profiles.map(({ name }, value) => ({ value, label: name }))"
    >
      <PushButton
        icon-only
        label="New profile"
        :icon="CopyPlus"
        :disabled="saved.profiles.length >= 100"
        @click="profiles.duplicate"
      />
    </SelectField>
    <FieldRow v-if="saved.profiles.length > 1" label="Name">
      <NameField label="Profile name" :name="profile.name" @rename="profile.name = $event" />
      <PushButton icon-only label="Delete this profile" :icon="Trash2" @click="profiles.remove" />
    </FieldRow>
    <SelectField v-model="profile.mode" label="Mode" :options="modes" />
    <p class="note">{{ navigationModes[profile.mode].help }}</p>
    <div class="switches">
      <SwitchField
        v-model="navigation.movesSelection"
        label="Move the selection"
        help="The cap moves the selected prop, mesh or part of one, or turns the selected joint. Escape takes a move back."
      />
      <SwitchField v-model="profile.horizonLock" label="Horizon lock" help="The view never rolls." />
      <SwitchField
        v-model="profile.rotationLock"
        label="Rotation lock"
        help="Twisting and tilting do nothing."
      />
      <SwitchField
        v-model="profile.pivotOnSelection"
        label="Pivot on the selection"
        help="While its centre is in the picture, the view circles it."
      />
      <SwitchField
        v-model="profile.dominantAxis"
        label="One axis at a time"
        help="Only the hardest push counts."
      />
      <SwitchField
        v-model="profile.liftToZoom"
        label="Lift to zoom"
        help="Lifting the cap zooms, and pushing it away moves up."
      />
    </div>
  </PanelSection>
</template>

<style scoped>
.switches {
  --label-width: 160px;
}

.switches :deep(.field-row) {
  justify-content: space-between;
}
</style>
