<script setup lang="ts">
import { computed } from 'vue';
import { sizeChoices } from '../../../src-core/shop/contract';
import { useShop } from '../mirrors/mirror';

const { shopper } = useShop();
const { item, choice, advice } = shopper;
const sizes = computed(() => sizeChoices(item.value!));
</script>

<template>
  <div v-if="sizes.length" class="chips" role="group" aria-label="Size">
    <button
      v-for="size in sizes"
      :key="size"
      type="button"
      class="chip"
      :class="{ advised: advice?.fits && advice.size === size }"
      :aria-pressed="choice!.size === size"
      @click="shopper.setSize(size)"
    >
      {{ size }}
    </button>
  </div>
  <p v-else class="note">It comes in one size.</p>
</template>

<style scoped>
.advised::after {
  content: '';
  width: 7px;
  height: 7px;
  border-radius: 50%;
  background: var(--good);
}
</style>
